#pragma once

#include <deque>
#include <span>
#include <vector>

#include "crypto/cmac.h"
#include "engine/selector.h"
#include "sets/data_set.h"

// Keys are compared by keyed digests of 128 bits: all of one size, and too long for two keys ever to share
// one.
namespace maskfile::sets {

using Digest = Uint128;
// Of a key with a null in it, which refers to nothing.
inline constexpr Digest kNullKey = 0;

// One worker's.
class KeyDigester {
 public:
  explicit KeyDigester(const Key& key) : cmac_(key) {}

  // For each record, the AES-CMAC of these fields' values with a zero byte between them.
  void digest(const WatchedValues& values, const FieldList& fields, std::vector<Digest>& digests);

 private:
  Cmac cmac_;
  Arena joined_;
  std::vector<std::string_view> messages_;
};

// Takes 16 bytes a key, and never twice that while it grows.
class KeySet {
 public:
  void add(Digest digest);
  // Must come between add() and the questions.
  void settle();

  bool contains(Digest digest) const;
  const std::deque<Digest>& all() const { return digests_; }
  // How often a key was added that was there already.
  uint64_t repeats() const { return repeats_; }

 private:
  std::deque<Digest> digests_;
  size_t settled_ = 0;
  uint64_t repeats_ = 0;
};

}  // namespace maskfile::sets
