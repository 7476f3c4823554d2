#include "sets/rows/integrity.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "sets/rows/key_digests.h"

namespace maskfile::sets {
namespace {

// The distinct values of every key and reference of a set.
class KeyCensus {
 public:
  explicit KeyCensus(const SetInput& input) : set_(input.set) {
    for (TableId table = 0; table < set_.tables.size(); ++table) {
      if (!set_.tables[table].key.empty()) values_.try_emplace({table, set_.tables[table].key});
    }
    for (const Reference& reference : set_.references) {
      values_.try_emplace({reference.child, reference.fields});
      values_.try_emplace({reference.parent, reference.parent_fields});
    }
    std::vector<bool> tables(set_.tables.size());
    for (const auto& [name, counted] : values_) tables[name.first] = true;
    read_watched_fields(input, tables,
                        [this](TableId table) { return std::make_unique<Counter>(*this, table); });
    for (auto& [name, counted] : values_) counted.keys.settle();
  }

  uint64_t duplicates(TableId table) const {
    const FieldList& key = set_.tables[table].key;
    return key.empty() ? 0 : values_.at({table, key}).keys.repeats();
  }

  uint64_t orphans(const Reference& reference) const {
    const KeySet& keys = values_.at({reference.parent, reference.parent_fields}).keys;
    return std::ranges::count_if(values_.at({reference.child, reference.fields}).keys.all(),
                                 [&](Digest value) { return !keys.contains(value); });
  }

 private:
  struct Counted {
    std::mutex mutex;
    KeySet keys;
  };

  class Counter final : public Selector {
   public:
    Counter(KeyCensus& census, TableId table)
        : census_(census), table_(table), digester_(census.set_.subset_key) {}

    void select(const WatchedValues& values, std::span<uint8_t> stays) override {
      for (auto& [name, counted] : census_.values_) {
        if (name.first != table_) continue;
        digester_.digest(values, name.second, digests_);
        const std::scoped_lock lock(counted.mutex);
        for (const Digest digest : digests_) counted.keys.add(digest);
      }
      std::ranges::fill(stays, 0);  // so that nothing is masked
    }

   private:
    KeyCensus& census_;
    TableId table_;
    KeyDigester digester_;
    std::vector<Digest> digests_;
  };

  const DataSet& set_;
  std::map<std::pair<TableId, FieldList>, Counted> values_;
};

// One for each table, then one for each reference.
std::vector<Breach> count_breaches(const SetInput& input) {
  const DataSet& set = input.set;
  const KeyCensus census(input);
  std::vector<Breach> all;
  all.reserve(set.tables.size() + set.references.size());
  for (TableId id = 0; id < set.tables.size(); ++id)
    all.push_back({Breach::Kind::kDuplicates, set.tables[id].describe(set.tables[id].key), "", 0,
                   census.duplicates(id)});
  for (const Reference& reference : set.references) {
    all.push_back({Breach::Kind::kOrphans, set.tables[reference.child].describe(reference.fields),
                   set.tables[reference.parent].describe(reference.parent_fields), 0,
                   census.orphans(reference)});
  }
  return all;
}

}  // namespace

std::vector<Breach> find_breaches(const SetInput& original, const SetInput& masked) {
  std::vector<Breach> breaches = count_breaches(masked);
  // The original matters only if there is something to excuse.
  if (std::ranges::all_of(breaches, [](const Breach& one) { return one.after == 0; })) return {};
  const std::vector<Breach> before = count_breaches(original);
  for (size_t at = 0; at < breaches.size(); ++at) breaches[at].before = before[at].after;
  std::erase_if(breaches, [](const Breach& one) { return one.after <= one.before; });
  return breaches;
}

}  // namespace maskfile::sets
