#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <mutex>
#include <vector>

#include "verify/storage/spill_store.h"

namespace maskfile::verify {

inline constexpr int kPartitionBits = 6;
inline constexpr size_t kPartitionCount = size_t{1} << kPartitionBits;

constexpr size_t partition_of(uint64_t hash) {
  return hash >> (64 - kPartitionBits);
}

// The hashes that start with the same bits: a partition, or a part of one that was too large for memory.
struct HashRange {
  uint64_t first = 0;
  int bits = kPartitionBits;

  bool holds(uint64_t hash) const { return (hash ^ first) >> (64 - bits) == 0; }
};

// Calls `work(thread, range)` on up to `threads` threads until all hashes are covered. If it returns false,
// it is called again for each half of that range; `must_finish` tells it that the range cannot be halved.
using RangeWork = std::function<bool(size_t thread, HashRange range, bool must_finish)>;
void for_each_hash_range(size_t threads, const RangeWork& work);

// Any number of items with a member `hash`, in no order, sorted into partitions by its first bits. Equal
// hashes meet in one partition, so each can be worked through alone, in a small part of the memory.
template <class Item>
class Partitions {
 public:
  // One for each thread. Its items count only after flush().
  class Writer {
   public:
    explicit Writer(Partitions& partitions) : partitions_(partitions) {}

    void add(const Item& item) {
      const size_t partition = partition_of(item.hash);
      std::vector<Item>& items = waiting_[partition];
      items.push_back(item);
      if (items.size() == kItemsInBlock) partitions_.take(partition, items);
    }
    void flush() {
      for (size_t partition = 0; partition < kPartitionCount; ++partition) {
        if (!waiting_[partition].empty()) partitions_.take(partition, waiting_[partition]);
        waiting_[partition].shrink_to_fit();
      }
    }

   private:
    static constexpr size_t kItemsInBlock = 1024;

    Partitions& partitions_;
    std::array<std::vector<Item>, kPartitionCount> waiting_;
  };

  explicit Partitions(SpillStore& store) : store_(store) {}

  uint64_t size() const { return size_; }
  // Stops, and returns false, once `visit` does.
  template <class Visit>
  bool for_each(HashRange range, const Visit& visit) const {
    Buffer scratch;
    for (const SpillStore::Block& block : blocks_[partition_of(range.first)]) {
      const std::string_view bytes = store_.get(block, scratch);
      for (size_t at = 0; at < bytes.size(); at += sizeof(Item)) {
        Item item;
        std::memcpy(&item, bytes.data() + at, sizeof item);
        if (range.holds(item.hash) && !visit(item)) return false;
      }
    }
    return true;
  }

 private:
  void take(size_t partition, std::vector<Item>& items) {
    SpillStore::Block block =
        store_.put({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
    const std::lock_guard lock(mutex_);
    blocks_[partition].push_back(std::move(block));
    size_ += items.size();
    items.clear();
  }

  SpillStore& store_;
  std::mutex mutex_;
  std::array<std::vector<SpillStore::Block>, kPartitionCount> blocks_;
  uint64_t size_ = 0;
};

}  // namespace maskfile::verify
