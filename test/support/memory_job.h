#pragma once

#include <string>
#include <string_view>

#include "algorithms/algorithms.h"
#include "config/load.h"
#include "engine/job.h"
#include "formats/formats.h"
#include "rules/reference.h"

// Whole jobs, from a text in memory to another.
namespace maskfile::test {

inline Plan plan_of(std::string_view format, Mode mode = Mode::kMask) {
  return compile_plan(
      format, "/no such folder/fmt.json",
      {builtin_formats(), builtin_algorithms(), {.variable = std::string(kExampleKey)}, mode});
}

struct JobResult {
  std::string output;  // empty after a failure
  std::string rejects;
  std::string metadata;
  std::string messages;  // warnings, then any error
  Status status = Status::kOk;
  std::vector<uint64_t> counts;  // written, filtered, rejected

  bool operator==(const JobResult&) const = default;
};

inline JobResult run_in_memory(const Plan& plan, std::string_view data, const Limits& limits = {}) {
  struct TextOutput final : Output {
    void write(std::string_view bytes) override { text += bytes; }
    void sync() override {}
    void commit() override {}
    std::string text;
  };
  TextOutput masked;
  TextOutput rejects;
  TextOutput metadata;
  JobResult result;
  Tally tally;
  try {
    const std::unique_ptr<Input> input = open_bytes(std::string(data), plan.encoding);
    run_job({.plan = plan,
             .input = *input,
             .input_name = "in",
             .limits = limits,
             .masked = &masked,
             .rejects = &rejects,
             .metadata = plan.extracts() ? &metadata : nullptr,
             .warn = [&](const std::string& warning) { result.messages += warning + '\n'; },
             .warn_of_doubt = [&](const std::string& warning) { result.messages += warning + '\n'; }},
            tally);
    result.output = masked.text;
    result.rejects = rejects.text;
    result.metadata = metadata.text;
  } catch (const Error& error) {
    result.status = error.status();
    result.messages += error.what();
  }
  result.counts = {tally.records.written, tally.records.filtered, tally.records.rejected};
  return result;
}

}  // namespace maskfile::test
