#include "engine/pipeline.h"

namespace maskfile {

Pipeline::Pipeline(const Job& work, Tally& counts)
    : job(work),
      tally(counts),
      format(job.plan.type->make({job.plan.file, job.input.encoding(), job.limits.max_record_size})),
      chunker(job, *format),
      latest_parents(job.plan),
      settler(job, *format, tally) {}

void Pipeline::stop(const std::exception_ptr& error) {
  if (stopped.exchange(true)) return;
  failure = error;
  // From the end backwards: a cancelled read looks like the end of the file, and must get nowhere.
  for (Turnstile* turnstile : {&writing, &rewrapping, &settling, &passing_parents, &reading})
    turnstile->close();
  job.input.cancel();
}

}  // namespace maskfile
