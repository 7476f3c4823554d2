#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace maskfile::verify {

// The smallest different hashes of any number: a fair sample of the values, whatever order they came in.
class HashSample {
 public:
  static constexpr size_t kMost = 128;

  void add(uint64_t hash) {
    if (hash >= bound_) return;
    const auto place = std::ranges::lower_bound(hashes_, hash);
    if (place != hashes_.end() && *place == hash) return;
    hashes_.insert(place, hash);
    if (hashes_.size() <= kMost) return;
    bound_ = hashes_.back();
    hashes_.pop_back();
  }
  void add(const HashSample& other) {
    for (const uint64_t hash : other.hashes_) add(hash);
  }

  size_t size() const { return hashes_.size(); }
  // How many of these the other has too.
  size_t shared_with(const HashSample& other) const {
    return std::ranges::count_if(
        hashes_, [&](uint64_t hash) { return std::ranges::binary_search(other.hashes_, hash); });
  }

 private:
  std::vector<uint64_t> hashes_;
  uint64_t bound_ = UINT64_MAX;
};

}  // namespace maskfile::verify
