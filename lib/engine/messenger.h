#pragma once

#include <string>

#include "engine/job.h"

namespace maskfile {

// Words a run's errors and warnings, each with its place in the input.
class Messenger {
 public:
  explicit Messenger(const Job& job) : job_(job) {}

  // The line on which the chunk that is being settled starts.
  uint64_t line() const { return line_; }
  void move_past(const Chunk& chunk) { line_ += chunk.lines; }

  std::string describe(const Chunk& chunk, const Problem& problem) const;
  // `line` is 0, and `layout` kNoLayout, where the problem has none.
  std::string describe(uint64_t line, LayoutId layout, const Problem& problem) const;

  void warn(const std::string& message) const;
  // The same after the input's name.
  void warn_of_input(std::string_view message) const;

 private:
  const Job& job_;
  uint64_t line_ = job_.first_line;
};

}  // namespace maskfile
