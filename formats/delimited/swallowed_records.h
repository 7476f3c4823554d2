#pragma once

#include <optional>

#include "formats/delimited/table.h"

// Two stray quotes, or the wrong line end, make one record of several. The later ones would pass unmasked
// inside a kept field or the names row.
namespace maskfile::delimited {

class SwallowedRecords {
 public:
  explicit SwallowedRecords(const Table& table);

  std::optional<Problem> find_in_names(const Chunk& chunk, const Record& record) const;
  // These two are for a record that spans lines: first what is bad in any version, then what is a doubt.
  std::optional<Problem> find_in_record(const Row& row, const ColumnMap& map) const;
  void doubt_line_breaks(Chunk& chunk, RecordId id, const ColumnMap& map) const;

 private:
  std::string advice() const;
  bool has_line_break(std::string_view text) const;
  bool each_line_has(std::string_view text, size_t fields) const;

  const Table& table_;
  // Field counts cannot tell a swallowed record from a note of several lines.
  bool counts_vary_ = false;
};

}  // namespace maskfile::delimited
