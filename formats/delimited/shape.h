#pragma once

#include <optional>

#include "formats/delimited/swallowed_records.h"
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
  // Another that gives a record of one field the layout's count; empty if none does.
  std::string_view fitting_delimiter(const Row& row, const ColumnMap& map);
  Problem wrong_count(const Row& row, const ColumnMap& map);

  const Table& table_;
  std::array<bool, 256> may_start_filler_{};
  SwallowedRecords swallowed_{table_};
  Chunk scratch_;
  Arena arena_;
};

}  // namespace maskfile::delimited
