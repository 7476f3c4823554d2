#pragma once

#include <cstdint>

#include "crypto/cmac.h"

namespace maskfile::algorithms {

// Several choices from one half of a digest. Each takes the top of the number and leaves the rest for the
// next.
class Draws {
 public:
  // A result that does not suit is drawn again with the next `attempt`.
  Draws(const Block& digest, int half, uint64_t attempt = 0)
      : rest_(half_of(digest, half) + attempt * 0x9E3779B97F4A7C15) {}

  // Below `count`.
  size_t next(size_t count) {
    const auto product = static_cast<Uint128>(rest_) * count;
    rest_ = static_cast<uint64_t>(product);
    return static_cast<size_t>(product >> 64);
  }
  template <class List>
  auto among(const List& list) {
    return list[next(list.size())];
  }

 private:
  uint64_t rest_;
};

}  // namespace maskfile::algorithms
