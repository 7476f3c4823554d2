#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sets/parts.h"
#include "sets/rows/subset.h"

namespace maskfile::sets {

// What is to be made of a set. Without a path, that output is not made. For a folder each is a folder.
struct SetJob {
  SetInput input;
  std::optional<std::string> output;
  std::optional<std::string> rejects;
  std::optional<std::string> metadata;
  Secrecy secrecy = Secrecy::kOrdinary;
  const Subset* subset = nullptr;
  // Called on any thread, but never on two at once. The size is 0 if it is not known.
  std::function<void(const std::string&)> warn;
  std::function<void(const std::string&)> warn_of_doubt;
  std::function<void(uint64_t bytes_read, uint64_t size)> progress;
};

struct PartOutcome {
  Part part;
  bool has_run = false;
  std::optional<Error> error;
  Tally tally;
  uint64_t bytes_read = 0;
  double seconds = 0;

  // Runs the job, and notes how that went before it passes any error on.
  void run(const Job& job);
};

// Masks a whole set. Its outputs appear at commit(), or not at all.
class SetRun {
 public:
  virtual ~SetRun() = default;

  // Does all that can fail for bad data or lack of space.
  void run();
  virtual void commit() = 0;
  // Where the masked set can be read between run() and commit(), if it is a folder.
  virtual std::optional<std::string> staged_path() const { return std::nullopt; }

  // In the order of the input. They stay after a failure.
  const std::vector<PartOutcome>& outcomes() const { return outcomes_; }
  uint64_t bytes_read() const { return bytes_read_; }
  uint64_t bytes_written() const { return bytes_written_; }

 protected:
  explicit SetRun(SetJob job) : job_(std::move(job)) {}

  SetJob job_;
  std::vector<PartOutcome> outcomes_;
  uint64_t bytes_read_ = 0;
  uint64_t bytes_written_ = 0;

 private:
  virtual void mask_parts() = 0;
  void check_what_was_left_out() const;
};

std::unique_ptr<SetRun> make_folder_run(SetJob job);
// `output` is what the caller has opened for SetJob::output, if it wants to see the bytes too.
std::unique_ptr<SetRun> make_dump_run(SetJob job, Output* output = nullptr);

}  // namespace maskfile::sets
