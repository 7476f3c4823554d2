#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/job.h"
#include "verify/findings.h"
#include "verify/table.h"

namespace maskfile::verify {

class SearchState;

struct Settings {
  static constexpr uint64_t kUsualMemory = 512 << 20;

  size_t threads = 1;
  uint64_t memory = kUsualMemory;  // for the whole program
  std::vector<std::string> quasi;

  // As many of `threads` as the memory allows, for the jobs of all files together.
  size_t affordable_threads() const;
};

// Looks for the originals of some files in their masked files. It reads each file once, and only watches jobs
// that the caller runs, so it can also watch the very run that masks:
//
//   for each file:  file = add_file(...); watch_original(file, job); run_job(job, ...);
//   end_originals();
//   for each file:  watch_masked(file, job); run_job(job, ...);
//   findings = finish();
//
// Within each of the two passes, the jobs of different files may run side by side.
class Verifier {
 public:
  Verifier(const std::vector<Table>& tables, Settings settings);
  ~Verifier();

  // Returns the file's number. `name` is the masked file's, for messages.
  size_t add_file(size_t table, const std::string& name);
  // The job is under the table's masking plan. If it has no output, it masks again what an earlier run
  // masked, and should allow any number of rejects.
  void watch_original(size_t file, Job& job);
  void end_originals();
  // The job is under the table's reading plan.
  void watch_masked(size_t file, Job& job);
  // Throws a usage error if no file had one of the quasi-identifiers.
  Findings finish();

 private:
  uint64_t memory_for_tables() const;

  Settings settings_;
  std::unique_ptr<SearchState> state_;
};

}  // namespace maskfile::verify
