#pragma once

#include <vector>

#include "engine/file_checks.h"
#include "engine/reject_policy.h"
#include "engine/totals/totals.h"

namespace maskfile {

// A chunk whose values are masked, with the parts of its worker that hold the results.
struct MaskedChunk {
  Chunk& chunk;
  Reader& reader;
  Parents& parents;
  Masking& masking;
  Totals& totals;
};

// Does for each chunk what depends on all the chunks before it. It sees them in order, so it alone decides
// that the data has failed, and it always does so at the same record.
class Settler {
 public:
  Settler(const Job& job, const Format& format, Tally& tally);

  struct Verdict {
    bool all_stay = true;  // no record is left out
    bool goes_on = true;   // the observer wants more
    uint64_t first_line = 0;
  };
  // Throws if the run fails in or after this chunk.
  Verdict settle(const MaskedChunk& masked, const ChunkEnd& ending);
  // Throws if the input may not end as it does. settle() calls it for the last chunk.
  void check_end(const ChunkEnd& ending) { checks_.check_end(ending, ledger_, tally_, doubts_); }

 private:
  const Problem* find_failure(const MaskedChunk& masked);
  void warn_in_order(const Chunk& chunk, RecordId stop);

  const Job& job_;
  const Format& format_;
  Tally& tally_;
  Messenger messenger_;
  Doubts doubts_{job_.plan.file.version, job_.warn_of_doubt};
  RejectPolicy rejects_;
  FileChecks checks_;
  Ledger ledger_;
  std::vector<bool> rejected_parents_;  // by layout
  bool is_preamble_ = true;             // the first chunk is what precedes the body
};

}  // namespace maskfile
