#pragma once

#include <array>
#include <cstdint>

#include "formats/delimited/table.h"

namespace maskfile::delimited {

// Files that were joined may each start with a names row, though the format lists `columns` and expects none.
// If one has the names in another order, the records after it would be masked in the wrong places.
class LaterNames {
 public:
  explicit LaterNames(const Table& table);

  void check(Chunk& chunk) const;

 private:
  bool may_be_name(std::string_view field) const;

  const Table& table_;
  bool checks_any_ = false;
  // By first byte, with the bit of lower case set: a bit for each length that a name has, modulo 64.
  std::array<uint64_t, 256> lengths_{};
};

}  // namespace maskfile::delimited
