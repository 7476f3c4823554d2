// A subset starts from one table, the root. A row of the root stays if the keyed digest of its key is low
// enough, so the choice is the same every night and needs no memory. A row of a table that leads to the root
// stays if all the rows that it refers to do. To know that while masking, the tables that others refer to are
// read beforehand, parents before children, and the keys that stay are remembered.
//
// Where references form a cycle there is no such order, and RowGraph settles all of its rows at once. If the
// root is in the cycle, the chosen rows also bring in those that they refer to, such as an employee's boss.
#include "sets/rows/subset.h"

#include <algorithm>
#include <mutex>

#include "base/text.h"
#include "sets/rows/row_graph.h"
#include "values/decimal.h"

namespace maskfile::sets {
namespace {

constexpr uint64_t kMillion = 1'000'000;

std::vector<bool> tables_reached_from(const DataSet& set, TableId start) {
  std::vector<bool> reached(set.tables.size());
  for (std::vector<TableId> waiting = {start}; !waiting.empty();) {
    const TableId table = waiting.back();
    waiting.pop_back();
    for (const Reference& reference : set.references) {
      if (reference.child != table || reached[reference.parent]) continue;
      reached[reference.parent] = true;
      waiting.push_back(reference.parent);
    }
  }
  return reached;
}

}  // namespace

SubsetRequest parse_subset(const DataSet& set, const std::string& text) {
  const size_t colon = text.rfind(':');
  std::optional<Decimal> share;
  if (colon != text.npos && text.ends_with('%'))
    share = parse_decimal(std::string_view(text).substr(colon + 1, text.size() - colon - 2));
  if (share) share = rescale(*share, 4);
  if (!share || share->units <= 0 || share->units > kMillion)
    throw Error(Status::kUsage,
                "--subset takes a table and a share from 0.0001% to 100%, such as customers:10%");
  const TableId table = set.require(text.substr(0, colon), "--subset");
  if (set.tables[table].key.empty()) {
    throw Error(Status::kUsage, concat("--subset chooses rows by their key, and the table ",
                                       in_quotes(set.tables[table].name), " has none; give it a \"key\""));
  }
  return {table, static_cast<uint64_t>(share->units)};
}

// Judges a table's rows by the keys that are known. Before its cycle is settled, references within it do not
// count.
class Subset::RowTest : public Selector {
 public:
  RowTest(const Subset& subset, TableId table, bool is_cycle_settled)
      : subset_(subset),
        table_(table),
        is_cycle_settled_(is_cycle_settled),
        digester_(subset.set_.subset_key) {}

  void select(const WatchedValues& values, std::span<uint8_t> stays) override {
    if (table_ == subset_.request_.table) return select_in_root(values, stays);
    for (const Reference& reference : subset_.set_.references) {
      if (reference.child != table_ || !subset_.is_thinned(reference.parent)) continue;
      if (!is_cycle_settled_ && subset_.leads_to(reference.parent, table_)) continue;
      const KeySet& kept = kept_keys(reference.parent, reference.parent_fields);
      const std::vector<Digest>& keys = digests(values, reference.fields);
      for (size_t row = 0; row < stays.size(); ++row) {
        if (stays[row] != 0 && keys[row] != kNullKey && !kept.contains(keys[row])) stays[row] = 0;
      }
    }
  }

 protected:
  const std::vector<Digest>& digests(const WatchedValues& values, const FieldList& fields) {
    digester_.digest(values, fields, digests_);
    return digests_;
  }

 private:
  const KeySet& kept_keys(TableId table, const FieldList& fields) {
    wanted_.first = table;
    wanted_.second = fields;
    return subset_.kept_.at(wanted_);
  }

  void select_in_root(const WatchedValues& values, std::span<uint8_t> stays) {
    const FieldList& key = subset_.set_.tables[table_].key;
    const KeySet* kept = is_cycle_settled_ && subset_.is_in_cycle(table_) ? &kept_keys(table_, key) : nullptr;
    const std::vector<Digest>& keys = digests(values, key);
    for (size_t row = 0; row < stays.size(); ++row) {
      const bool is_chosen =
          multiply_high(static_cast<uint64_t>(keys[row] >> 64), kMillion) < subset_.request_.millionths;
      stays[row] = keys[row] != kNullKey && (kept != nullptr ? kept->contains(keys[row]) : is_chosen) ? 1 : 0;
    }
  }

  const Subset& subset_;
  TableId table_;
  bool is_cycle_settled_;
  KeyDigester digester_;
  std::vector<Digest> digests_;
  KeyName wanted_;
};

// One reading of some tables, which finds the keys that stay in them.
class Subset::Pass {
 public:
  Pass(Subset& subset, const std::vector<bool>& tables) : subset_(subset), tables_(tables) {
    for (const Reference& reference : subset.set_.references) {
      if (!tables[reference.child] || !subset.leads_to(reference.parent, reference.child)) continue;
      graph_.add_reference(column({reference.child, reference.fields}),
                           column({reference.parent, reference.parent_fields}));
    }
    for (const auto& [name, keys] : subset.kept_) {
      if (tables[name.first] && subset.is_in_cycle(name.first)) column(name);
    }
  }

  void run(const SetInput& input) {
    read_watched_fields(input, tables_,
                        [this](TableId table) { return std::make_unique<Collector>(*this, table); });
    const TableId root = subset_.request_.table;
    if (tables_[root] && subset_.is_in_cycle(root)) graph_.keep_what_is_needed(root);
    graph_.drop_orphans(root);
    for (auto& [name, keys] : subset_.kept_) {
      if (columns_.contains(name)) graph_.collect(columns_[name], keys);
      keys.settle();
    }
  }

 private:
  class Collector final : public RowTest {
   public:
    Collector(Pass& pass, TableId table) : RowTest(pass.subset_, table, false), pass_(pass), table_(table) {}

    void select(const WatchedValues& values, std::span<uint8_t> stays) override {
      RowTest::select(values, stays);
      const std::scoped_lock lock(pass_.mutex_);
      pass_.subset_.is_in_cycle(table_) ? add_to_graph(values, stays) : add_kept_keys(values, stays);
      std::ranges::fill(stays, 0);  // so that nothing is masked
    }

   private:
    void add_to_graph(const WatchedValues& values, std::span<const uint8_t> stays) {
      pass_.graph_.append_rows(table_, stays);
      for (const auto& [name, column] : pass_.columns_) {
        if (name.first == table_) pass_.graph_.append(column, digests(values, name.second));
      }
    }

    void add_kept_keys(const WatchedValues& values, std::span<const uint8_t> stays) {
      for (auto& [name, kept] : pass_.subset_.kept_) {
        if (name.first != table_) continue;
        const std::vector<Digest>& keys = digests(values, name.second);
        for (size_t row = 0; row < stays.size(); ++row) {
          if (stays[row] != 0) kept.add(keys[row]);
        }
      }
    }

    Pass& pass_;
    TableId table_;
  };

  RowGraph::ColumnId column(const KeyName& name) {
    if (!columns_.contains(name)) columns_[name] = graph_.add_column(name.first);
    return columns_[name];
  }

  Subset& subset_;
  const std::vector<bool>& tables_;
  std::mutex mutex_;
  RowGraph graph_;
  std::map<KeyName, RowGraph::ColumnId> columns_;
};

Subset::Subset(const SetInput& input, SubsetRequest request) : set_(input.set), request_(request) {
  const size_t count = set_.tables.size();
  for (TableId table = 0; table < count; ++table) leads_to_.push_back(tables_reached_from(set_, table));
  std::vector<bool> unread(count);
  for (const Reference& reference : set_.references) {
    if (!is_thinned(reference.parent)) continue;
    kept_.try_emplace({reference.parent, reference.parent_fields});
    unread[reference.parent] = true;
  }
  if (is_in_cycle(request.table)) kept_.try_emplace({request.table, set_.tables[request.table].key});

  while (std::ranges::count(unread, true) != 0) {
    std::vector<bool> ready = unread;
    for (TableId table = 0; table < count; ++table) {
      for (TableId other = 0; other < count; ++other) {
        if (unread[other] && leads_to(table, other) && !leads_to(other, table)) ready[table] = false;
      }
    }
    Pass(*this, ready).run(input);
    for (TableId table = 0; table < count; ++table) unread[table] = unread[table] && !ready[table];
  }
}

SelectorMaker Subset::selector_for(TableId table) const {
  if (!is_thinned(table)) return {};
  return [this, table] { return std::make_unique<RowTest>(*this, table, true); };
}

}  // namespace maskfile::sets
