#pragma once

#include "engine/messenger.h"

namespace maskfile {

// Decides which bad records are left out under --max-rejects, and which one fails the run.
class RejectPolicy {
 public:
  RejectPolicy(const Job& job, const Messenger& messenger) : job_(job), messenger_(messenger) {}

  // The problem that fails the run, or null; `rejected` records were left out of earlier chunks. Also leaves
  // the chunk's problems in the order of their records, one for each.
  const Problem* find_failure(Chunk& chunk, uint64_t rejected) const;
  // Names the first few records that a run leaves out. Takes those before `stop`.
  void warn_of_rejects(const Chunk& chunk, RecordId from, RecordId stop);
  [[noreturn]] void fail(const Chunk& chunk, const Problem& failure) const;

 private:
  bool is_indispensable(LayoutId layout) const;

  const Job& job_;
  const Messenger& messenger_;
  uint64_t warnings_ = 0;
};

}  // namespace maskfile
