#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sets/parts.h"

namespace maskfile::sets {

// One way in which a masked set breaks its keys more often than the original did.
struct Breach {
  enum class Kind : uint8_t { kDuplicates, kOrphans };

  Kind kind = Kind::kDuplicates;
  std::string fields;  // printable, as in `orders.seller`
  std::string parent;  // the same, for orphans
  // Rows that repeat a key, or distinct values that refer to no row.
  uint64_t before = 0;
  uint64_t after = 0;
};

// Reads the keys and references of both. It takes 16 bytes for each distinct value of either.
std::vector<Breach> find_breaches(const SetInput& original, const SetInput& masked);

}  // namespace maskfile::sets
