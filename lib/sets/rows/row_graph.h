#pragma once

#include <deque>
#include <map>
#include <span>
#include <vector>

#include "sets/rows/key_digests.h"

namespace maskfile::sets {

// The rows of tables that refer to themselves or to each other in a cycle, as digests. Which of them stay
// cannot be told row by row, and following a long chain would take a pass over the input for each step.
class RowGraph {
 public:
  // The digests of some fields of a table, by row.
  using ColumnId = size_t;

  ColumnId add_column(TableId table);
  void add_reference(ColumnId child, ColumnId parent) { references_.push_back({child, parent}); }
  // Each column of a table must get as many digests as the table gets rows.
  void append(ColumnId column, std::span<const Digest> digests);
  void append_rows(TableId table, std::span<const uint8_t> stays);

  // The rows of `root` that stay are the chosen ones. Adds those of it that they lead to, through any table.
  void keep_what_is_needed(TableId root);
  // Drops the rows that refer to a row that does not stay, until none is left. Those of `root` are spared.
  void drop_orphans(TableId root);
  // Adds the column's digests in the rows that stay.
  void collect(ColumnId id, KeySet& keys) const;

 private:
  struct Column {
    TableId table = 0;
    std::deque<Digest> digests;
    std::vector<size_t> sorted_rows;
  };
  struct Edge {
    ColumnId child = 0;
    ColumnId parent = 0;
  };
  struct Row {
    TableId table = 0;
    size_t number = 0;
  };

  std::span<const size_t> rows_with(ColumnId id, Digest digest);
  bool stays_with(ColumnId column, Digest digest);

  std::vector<Column> columns_;
  std::vector<Edge> references_;
  std::map<TableId, std::vector<bool>> stays_;
};

}  // namespace maskfile::sets
