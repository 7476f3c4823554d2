#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace maskfile::verify {

// Hashes, each with the field that first gave it and how often it came. Open addressing, 12 bytes a slot.
class HashIndex {
 public:
  struct [[gnu::packed]] Entry {
    uint64_t hash = 0;  // 0 for an empty slot
    uint16_t source = 0;
    uint16_t count = 0;  // stops at its largest value
  };

  // True if the hash is new.
  bool add(uint64_t hash, uint16_t source);
  const Entry* find(uint64_t hash) const;

 private:
  // In shards, so that growing never holds two copies of the whole.
  static constexpr int kShardBits = 6;
  struct Shard {
    std::vector<Entry> slots = std::vector<Entry>(16);
    size_t used = 0;

    size_t place_of(uint64_t hash) const;
    void grow();
  };

  std::vector<Shard> shards_ = std::vector<Shard>(size_t{1} << kShardBits);
};

}  // namespace maskfile::verify
