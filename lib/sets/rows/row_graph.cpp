#include "sets/rows/row_graph.h"

#include <algorithm>
#include <numeric>

namespace maskfile::sets {

RowGraph::ColumnId RowGraph::add_column(TableId table) {
  columns_.push_back({table});
  stays_.try_emplace(table);
  return columns_.size() - 1;
}

void RowGraph::append(ColumnId column, std::span<const Digest> digests) {
  std::deque<Digest>& all = columns_[column].digests;
  all.insert(all.end(), digests.begin(), digests.end());
}

void RowGraph::append_rows(TableId table, std::span<const uint8_t> stays) {
  stays_[table].insert(stays_[table].end(), stays.begin(), stays.end());
}

std::span<const size_t> RowGraph::rows_with(ColumnId id, Digest digest) {
  if (digest == kNullKey) return {};
  Column& column = columns_[id];
  const auto digest_in = [&](size_t row) { return column.digests[row]; };
  if (column.sorted_rows.size() != column.digests.size()) {
    column.sorted_rows.resize(column.digests.size());
    std::iota(column.sorted_rows.begin(), column.sorted_rows.end(), 0);
    std::ranges::sort(column.sorted_rows, {}, digest_in);
  }
  return {std::ranges::lower_bound(column.sorted_rows, digest, {}, digest_in),
          std::ranges::upper_bound(column.sorted_rows, digest, {}, digest_in)};
}

bool RowGraph::stays_with(ColumnId column, Digest digest) {
  const std::vector<bool>& stays = stays_[columns_[column].table];
  return std::ranges::any_of(rows_with(column, digest), [&](size_t row) { return stays[row]; });
}

void RowGraph::keep_what_is_needed(TableId root) {
  std::map<TableId, std::vector<bool>> needed;
  for (const auto& [table, stays] : stays_)
    needed[table] = table == root ? stays : std::vector<bool>(stays.size());
  std::vector<Row> waiting;
  for (size_t number = 0; number < stays_[root].size(); ++number) {
    if (stays_[root][number]) waiting.push_back({root, number});
    while (!waiting.empty()) {
      const Row row = waiting.back();
      waiting.pop_back();
      for (const Edge& edge : references_) {
        if (columns_[edge.child].table != row.table) continue;
        const TableId parent = columns_[edge.parent].table;
        for (const size_t other : rows_with(edge.parent, columns_[edge.child].digests[row.number])) {
          if (!needed[parent][other]) waiting.push_back({parent, other});
          needed[parent][other] = true;
        }
      }
    }
  }
  stays_[root] = needed[root];
}

void RowGraph::drop_orphans(TableId root) {
  std::vector<Row> dropped;
  const auto drop = [&](TableId table, size_t number) {
    if (table == root || !stays_[table][number]) return;
    stays_[table][number] = false;
    dropped.push_back({table, number});
  };
  for (const Edge& edge : references_) {
    const Column& child = columns_[edge.child];
    for (size_t number = 0; number < child.digests.size() && child.table != root; ++number) {
      if (child.digests[number] != kNullKey && !stays_with(edge.parent, child.digests[number]))
        drop(child.table, number);
    }
  }
  while (!dropped.empty()) {
    const Row row = dropped.back();
    dropped.pop_back();
    for (const Edge& edge : references_) {
      if (columns_[edge.parent].table != row.table) continue;
      const Digest key = columns_[edge.parent].digests[row.number];
      if (stays_with(edge.parent, key)) continue;
      for (const size_t number : rows_with(edge.child, key)) drop(columns_[edge.child].table, number);
    }
  }
}

void RowGraph::collect(ColumnId id, KeySet& keys) const {
  const Column& column = columns_[id];
  const std::vector<bool>& stays = stays_.at(column.table);
  for (size_t row = 0; row < stays.size(); ++row) {
    if (stays[row]) keys.add(column.digests[row]);
  }
}

}  // namespace maskfile::sets
