#pragma once

#include <string>
#include <vector>

#include "engine/chunker.h"
#include "engine/totals/totals.h"

namespace maskfile {

// Keeps the accounts of a run: line numbers, rejects, counts and the ledger. It sees the chunks in order, so
// it alone decides that the data has failed, and it always does so at the same record.
class Clerk {
 public:
  Clerk(const Job& job, const Format& format, Tally& tally);

  struct Work {
    Chunk& chunk;
    const Sequel& sequel;
    Reader& reader;
    Parents& parents;
    Masking& masking;
    Totals& totals;
  };
  struct Verdict {
    bool all_stay = true;  // no record is left out
    bool goes_on = true;   // the observer wants more
  };
  // Throws if the run fails in or after this chunk.
  Verdict settle(const Work& work);
  // Throws if the input may not end as it does. settle() calls it for the last chunk.
  void check_end(const Sequel& sequel);

 private:
  const Problem* find_failure(Chunk& chunk) const;
  bool count_records(const Chunk& chunk, RecordId end);
  void warn_of_rejects(const Chunk& chunk, RecordId stop);
  void check_links() const;
  std::string describe(const Chunk& chunk, const Problem& problem) const;
  std::string describe(uint64_t line, LayoutId layout, const Problem& problem) const;
  void warn(const std::string& message) const;

  const Job& job_;
  const FileSpec& file_;
  const Format& format_;
  Tally& tally_;
  Ledger ledger_;
  std::vector<bool> rejected_parents_;
  uint64_t line_ = 1;  // that the next chunk starts on
  uint64_t warnings_ = 0;
  bool is_first_ = true;
};

}  // namespace maskfile
