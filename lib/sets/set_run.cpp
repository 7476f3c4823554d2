#include "sets/set_run.h"

#include <chrono>

#include "base/text.h"

namespace maskfile::sets {

void PartOutcome::run(const Job& job) {
  const auto start = std::chrono::steady_clock::now();
  const uint64_t read_before = job.has_made_up_names_row ? job.input.stored_bytes_read() : 0;
  has_run = true;
  try {
    run_job(job, tally);
  } catch (const Error& failure) {
    error = failure;
  }
  bytes_read = job.input.stored_bytes_read() - read_before;
  seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (error) throw Error(*error);
}

void SetRun::run() {
  mask_parts();
  check_what_was_left_out();
}

void SetRun::check_what_was_left_out() const {
  const DataSet& set = job_.input.set;
  std::vector<RecordCounts> counts(set.tables.size());
  uint64_t rejected = 0;
  for (const PartOutcome& outcome : outcomes_) {
    counts[outcome.part.placement.table].rejected += outcome.tally.records.rejected;
    counts[outcome.part.placement.table].filtered += outcome.tally.records.filtered;
    rejected += outcome.tally.records.rejected;
  }
  if (rejected > job_.input.limits.max_rejects) {
    throw Error(Status::kData,
                concat(printable(job_.input.name()), " has ", rejected, " bad records in all, and ",
                       "--max-rejects is ", job_.input.limits.max_rejects, "; mend them, or raise that"));
  }
  for (TableId id = 0; id < counts.size() && job_.warn; ++id) {
    const uint64_t gone = counts[id].rejected + (job_.subset == nullptr ? counts[id].filtered : 0);
    if (gone == 0 || !set.is_referred_to(id)) continue;
    job_.warn(concat("the table ", in_quotes(set.tables[id].name), " lost ", gone,
                     " of its rows, so rows that refer ",
                     "to them may not load; `maskfile verify` counts the orphans"));
  }
}

}  // namespace maskfile::sets
