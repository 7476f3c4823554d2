#pragma once

#include <chrono>
#include <string>

#include "io/input.h"

namespace maskfile::app {

// Tells how far a file has been read: a bar on a terminal, and now and then a plain line in a log.
class Progress {
 public:
  Progress(const Input& input, std::string name);
  // For a set, whose caller does the counting.
  explicit Progress(std::string name);
  Progress(const Progress&) = delete;
  ~Progress();

  void update() { update(input_->stored_bytes_read(), input_->stored_size().value_or(0)); }
  // A `total` of 0 is not known.
  void update(uint64_t bytes_read, uint64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  const Input* input_ = nullptr;
  std::string name_;
  bool on_terminal_;
  Clock::duration interval_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

}  // namespace maskfile::app
