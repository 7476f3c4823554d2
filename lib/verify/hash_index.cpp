#include "verify/hash_index.h"

#include <utility>

namespace maskfile::verify {

size_t HashIndex::Shard::place_of(uint64_t hash) const {
  const size_t mask = slots.size() - 1;
  size_t at = hash & mask;
  while (slots[at].hash != 0 && slots[at].hash != hash) at = (at + 1) & mask;
  return at;
}

void HashIndex::Shard::grow() {
  for (const Entry& entry : std::exchange(slots, std::vector<Entry>(2 * slots.size()))) {
    if (entry.hash != 0) slots[place_of(entry.hash)] = entry;
  }
}

bool HashIndex::add(uint64_t hash, uint16_t source) {
  Shard& shard = shards_[hash >> (64 - kShardBits)];
  Entry& entry = shard.slots[shard.place_of(hash)];
  if (entry.hash != 0) {
    if (entry.count != UINT16_MAX) ++entry.count;
    return false;
  }
  entry = {hash, source, 1};
  if (++shard.used * 4 > shard.slots.size() * 3) shard.grow();
  return true;
}

const HashIndex::Entry* HashIndex::find(uint64_t hash) const {
  const Shard& shard = shards_[hash >> (64 - kShardBits)];
  const Entry& entry = shard.slots[shard.place_of(hash)];
  return entry.hash == 0 ? nullptr : &entry;
}

}  // namespace maskfile::verify
