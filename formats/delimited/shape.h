#pragma once

#include <optional>

#include "formats/delimited/table.h"

// Decides whether a scanned record is a filler, a sound record of its layout, or bad.
namespace maskfile::delimited {

class ShapeChecker {
 public:
  explicit ShapeChecker(const Table& table);

  // Before routing.
  void sort_out(Chunk& chunk);
  // After routing.
  void check(Chunk& chunk);

 private:
  void sort_out(Chunk& chunk, RecordId id);
  bool looks_like_record(const Chunk& chunk, const Record& comment);
  bool ends_in_record(const Chunk& chunk, const Record& comment) const;
  std::optional<Problem> find_problem(const Chunk& chunk, const Record& record, const ColumnMap& map);
  std::optional<Problem> find_swallowed_record(const Row& row, const ColumnMap& map) const;
  std::optional<Problem> find_records_in_names(const Chunk& chunk, const Record& record) const;
  // Another that gives a record of one field the layout's count; empty if none does.
  std::string_view fitting_delimiter(const Row& row, const ColumnMap& map);
  Problem wrong_count(const Row& row, const ColumnMap& map);
  bool has_line_break(std::string_view text) const;
  void doubt_line_breaks(Chunk& chunk, RecordId id, const ColumnMap& map) const;
  bool each_line_has(std::string_view text, size_t fields) const;

  const Table& table_;
  std::array<bool, 256> may_start_filler_{};
  // Field counts cannot tell a swallowed record from a note of several lines.
  bool counts_vary_ = false;
  Chunk scratch_;
  Arena arena_;
};

}  // namespace maskfile::delimited
