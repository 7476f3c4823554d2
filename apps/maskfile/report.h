#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

#include "engine/job.h"
#include "evidence.h"
#include "tasks.h"

namespace maskfile::app {

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// How one task went, or a run that failed before any.
struct Outcome {
  Task task;
  Status status = Status::kOk;
  std::string error;
  Tally tally;
  uint64_t bytes_read = 0;
  double seconds = 0;
  std::optional<Evidence> evidence;  // with --verify
};

// Adds up the counts. The first of the worst failures stands for all.
Outcome merge_outcomes(const Plan* plan, std::span<const Outcome> outcomes);

// What --report says. `plan` is null if the format file could not be loaded.
Json report_json(const Plan* plan, std::span<const Outcome> outcomes, bool lists_files);

// Logs one line, and with -v the counts for each layout and field. `done` says what became of the records.
void log_summary(const Plan& plan, const Outcome& outcome, std::string_view done);
std::string summary_line(const Outcome& outcome, uint64_t fallbacks, std::string_view done);

}  // namespace maskfile::app
