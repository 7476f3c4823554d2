#include <algorithm>
#include <map>
#include <set>

#include "algorithms/algorithms.h"
#include "base/text.h"
#include "formats/formats.h"
#include "init/sets/constraints.h"
#include "init/sets/rule_editing.h"
#include "init/sets/shared_rules.h"
#include "init/sets/table_names.h"
#include "sets/load_set.h"

namespace maskfile::init {
namespace {

using TableColumn = std::pair<size_t, std::string>;
// Columns that hold each other's values.
using Family = std::vector<TableColumn>;

std::vector<Family> find_families(const SourceSet& set) {
  std::map<TableColumn, std::set<TableColumn>> neighbours;
  const auto connect = [&](const TableColumn& a, const TableColumn& b) {
    neighbours[a].insert(b);
    neighbours[b].insert(a);
  };
  for (size_t id = 0; id < set.tables.size(); ++id) {
    const SourceTable& table = set.tables[id];
    for (const std::string& column : table.key) neighbours.try_emplace({id, column});
    for (const SourceTable::Link& link : table.links) {
      for (size_t at = 0; at < link.columns.size(); ++at)
        connect({id, link.columns[at]}, {link.parent, link.parent_columns[at]});
    }
    for (const auto& [column, parent] : table.possible_links)
      connect({id, column}, {parent, set.tables[parent].key.front()});
  }
  std::vector<Family> families;
  std::set<TableColumn> seen;
  for (const auto& [start, ignored] : neighbours) {
    if (!seen.insert(start).second) continue;
    Family& family = families.emplace_back(Family{start});
    for (size_t next = 0; next < family.size(); ++next) {
      for (const TableColumn& other : neighbours.at(family[next])) {
        if (seen.insert(other).second) family.push_back(other);
      }
    }
    // Those that the others refer to come first.
    std::ranges::stable_sort(family, {}, [&](const TableColumn& one) {
      return std::pair(set.tables[one.first].refers_by(one.second),
                       !set.tables[one.first].is_in_key(one.second));
    });
  }
  return families;
}

// Asks the loader, which alone knows what a rule does.
bool suits_a_key(const Json& rule) {
  try {
    sets::compile_set(
        concat(R"({"tables": {"t": {"files": "t", "key": "k", "mask": {"k": )", to_text(rule), "}}}}"), "",
        {builtin_formats(), builtin_algorithms(), {}, Mode::kMask, true});
    return true;
  } catch (const Error&) {
    return false;
  }
}

// What all the columns of a family can hold.
struct FamilyFacts {
  FamilyFacts(const SourceSet& set, const Family& family) {
    for (const auto& [id, column] : family) {
      const std::vector<Column> hints = hints_for(set.tables[id]);
      if (const auto own = std::ranges::find(hints, column, &Column::name); own != hints.end())
        add(own->hints);
      if (const ColumnValues* seen = set.tables[id].values_of(column); seen != nullptr && seen->count != 0) {
        values.count += seen->count;
        values.are_integers = values.are_integers && seen->are_integers;
        values.are_ascii = values.are_ascii && seen->are_ascii;
        values.most = std::max(values.most, seen->most);
        values.least = std::min(values.least, seen->least);
      }
    }
  }

  void add(const ColumnHints& hints) {
    if (type == ColumnHints::Type::kUnknown) type = hints.type;
    if (!hints.min.empty()) bounds.raise_min(hints.min);
    if (!hints.max.empty()) bounds.lower_max(hints.max);
    if (hints.max_length != 0 && (bounds.max_length == 0 || hints.max_length < bounds.max_length))
      bounds.max_length = hints.max_length;
  }

  bool are_integers() const {
    return type == ColumnHints::Type::kInteger || (values.count != 0 && values.are_integers);
  }

  ColumnHints::Type type = ColumnHints::Type::kUnknown;
  sql::Domain bounds;
  ColumnValues values;
};

void bound_integers(const FamilyFacts& facts, Json& rule) {
  take_member(rule, "min");
  take_member(rule, "max");
  // A result has the sign and the digit count of its value.
  if (facts.bounds.min &&
      (!facts.bounds.min->starts_with('-') ? *facts.bounds.min != "0" : facts.values.least < 0))
    rule.add("min", Json::number(*facts.bounds.min));
  if (facts.bounds.max) return void(rule.add("max", Json::number(*facts.bounds.max)));
  // With no schema, the keys are kept inside the smallest type that holds them.
  for (const int64_t most : {int64_t{INT16_MAX}, int64_t{INT32_MAX}, INT64_MAX}) {
    if (facts.values.most > most || std::to_string(facts.values.most).size() != std::to_string(most).size())
      continue;
    rule.add("max", Json::number(std::to_string(most)));
    put_member(rule, "description",
               Json::string("max is a guess at the column's type; raise it now if keys may outgrow it"));
  }
}

// Nothing if no one-to-one rule fits the type.
std::optional<Json> rule_for_family(Json proposed, const FamilyFacts& facts) {
  using Hinted = ColumnHints::Type;
  take_member(proposed, "description");
  const bool is_text_rule = algorithm_of(proposed) == "fpe";
  if (!suits_a_key(proposed) && proposed.find("on_invalid") != nullptr)
    put_member(proposed, "on_invalid", rule_of_algorithm("fpe"));
  if (!suits_a_key(proposed) || (is_text_rule && facts.type == Hinted::kInteger)) {
    const bool is_date = facts.type == Hinted::kDate || algorithm_of(proposed).starts_with("date_");
    if (is_date || facts.type == Hinted::kBoolean || facts.type == Hinted::kEnum) return std::nullopt;
    proposed = rule_of_algorithm(facts.are_integers()          ? "integer"
                                 : facts.type == Hinted::kUuid ? "uuid"
                                                               : "fpe");
  }
  if (algorithm_of(proposed) == "fpe" && !facts.values.are_ascii)
    put_member(proposed, "alphabet", Json::string("unicode"));
  if (algorithm_of(proposed) == "integer") bound_integers(facts, proposed);
  if (proposed.find("max_length") != nullptr && facts.bounds.max_length != 0)
    put_member(proposed, "max_length", Json::count(facts.bounds.max_length));
  return proposed;
}

void settle_family(SourceSet& set, const Family& family, Json& named) {
  const auto is_origin = [&](const TableColumn& one) {
    const SourceTable& table = set.tables[one.first];
    const auto is_possible = [&](const auto& link) { return link.first == one.second; };
    return one == family.front() ||
           (!table.refers_by(one.second) && std::ranges::none_of(table.possible_links, is_possible));
  };
  const auto origin = std::ranges::find_if(family, [&](const TableColumn& one) {
    return is_origin(one) && rule_of(set.tables[one.first], one.second);
  });
  std::optional<Json> rule;
  if (origin != family.end()) {
    SourceTable& table = set.tables[origin->first];
    const Json proposed = rule_of(table, origin->second).value_or(Json());
    // A day in a key stays distinct if it moves by another part of the key.
    if (family.size() == 1 && table.key.size() > 1 && algorithm_of(proposed) == "date_shift") {
      Json shift = proposed;
      take_member(shift, "on_invalid");
      put_member(shift, "by", Json::string(table.key[table.key.front() == origin->second ? 1 : 0]));
      return set_rule(table, origin->second, shift);
    }
    rule = rule_for_family(proposed, FamilyFacts(set, family));
    if (!rule)
      set.warnings.push_back(
          printable(concat(table.name, '.', origin->second,
                           " is kept, since it is a key and no one-to-one rule fits its type")));
    if (rule && (family.size() > 1 || rule->items.size() > 1)) {
      const bool says_whose = words_of_name(origin->second).size() > 1;
      const std::string name =
          says_whose ? origin->second : concat(thing_in_table(table.name), '_', origin->second);
      rule = rule_of_algorithm(add_named_rule(named, name, *rule));
    }
  }
  for (const auto& [id, column] : family) {
    set_rule(set.tables[id], column, rule);
    if (set.tables[id].refers_by(column) && TableColumn(id, column) != family.front())
      unlist(set.tables[id], column);
  }
}

}  // namespace

std::string add_named_rule(Json& named, std::string wanted, Json rule) {
  const std::string stem = wanted;
  for (size_t number = 2;
       named.find(wanted) != nullptr || find_algorithm(builtin_algorithms(), wanted) != nullptr; ++number)
    wanted = concat(stem, '_', number);
  named.add(wanted, std::move(rule));
  return wanted;
}

void share_key_rules(SourceSet& set, Json& named) {
  for (const Family& family : find_families(set)) settle_family(set, family, named);
}

}  // namespace maskfile::init
