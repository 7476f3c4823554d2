#pragma once

#include <cstring>
#include <deque>
#include <string_view>

#include "verify/search/items.h"
#include "verify/storage/spill_store.h"

namespace maskfile::verify {

// A summary with its originals, as it lies in a block of bytes.
class SummaryView {
 public:
  explicit SummaryView(const char* bytes) : bytes_(bytes) { std::memcpy(&summary_, bytes, sizeof summary_); }

  const RecordSummary& summary() const { return summary_; }
  std::string_view bytes() const {
    return {bytes_, sizeof summary_ + summary_.originals * sizeof(OwnOriginal)};
  }
  OwnOriginal original(size_t i) const {
    OwnOriginal own;
    std::memcpy(&own, bytes_ + sizeof summary_ + i * sizeof own, sizeof own);
    return own;
  }

 private:
  const char* bytes_;
  RecordSummary summary_;
};

// The summaries of one file's records: written in order, and then read once in order. For one thread at a
// time.
class RecordStream {
 public:
  explicit RecordStream(SpillStore& store) : store_(store) {}

  // A block of whole summaries, already put into the store.
  void append(SpillStore::Block block) { blocks_.push_back(std::move(block)); }

  bool at_end() {
    while (unread_.empty() && !blocks_.empty()) {
      store_.release(current_);
      current_ = std::move(blocks_.front());
      blocks_.pop_front();
      unread_ = store_.get(current_, scratch_);
    }
    return unread_.empty();
  }
  // Only when not at_end(). It lasts until that is called again.
  SummaryView take() {
    const SummaryView next(unread_.data());
    unread_.remove_prefix(next.bytes().size());
    return next;
  }

 private:
  SpillStore& store_;
  std::deque<SpillStore::Block> blocks_;
  SpillStore::Block current_;
  Buffer scratch_;
  std::string_view unread_;
};

}  // namespace maskfile::verify
