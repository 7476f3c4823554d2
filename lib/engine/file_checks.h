#pragma once

#include "engine/chunker.h"
#include "engine/messenger.h"
#include "engine/totals/ledger.h"

namespace maskfile {

// What must hold of a file as a whole, though no single record is at fault. Each check throws if it does not.
class FileChecks {
 public:
  FileChecks(const Plan& plan, const Format& format, const Messenger& messenger)
      : plan_(plan), format_(format), messenger_(messenger) {}

  // Once the body has begun: a name such as `customer.id` must be a column of the record or of its parent.
  void check_parent_names() const;
  // May the input end as it does?
  void check_end(const ChunkEnd& ending, const Ledger& ledger, const Tally& tally, Doubts& doubts) const;

 private:
  void check_targets_occurred(const Tally& tally) const;
  void warn_of_absent_sources(const Tally& tally) const;
  [[noreturn]] void fail(uint64_t line, LayoutId layout, const Problem& problem) const;

  const Plan& plan_;
  const Format& format_;
  const Messenger& messenger_;
};

}  // namespace maskfile
