#pragma once

#include <array>
#include <cstdint>

#include "formats/delimited/table.h"

namespace maskfile::delimited {

// Where `columns` stand in for a names row, watches for a row of those names in another order: at the top, or
// later, where files were joined.
class UndeclaredNames {
 public:
  explicit UndeclaredNames(const Table& table);

  // Before routing.
  void check(Chunk& chunk) const;
  // For the chunk in which the body may start.
  void check_top(Chunk& chunk) const;

 private:
  bool may_start_with_column_name(const Chunk& chunk, const Record& record) const;
  void check_for_names(Chunk& chunk, RecordId id) const;

  const Table& table_;
  // By a byte: bit n says that a column's name starts with it, and has n bytes, modulo 64.
  std::array<uint64_t, 256> name_sizes_{};
  bool watches_for_names_ = false;
};

}  // namespace maskfile::delimited
