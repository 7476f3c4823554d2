// A reference is believed when the column's values are found in a table's key and something speaks for that
// table: the column's name, or values that could not agree by chance. Small numbers are found in every table
// that counts from 1, so there the name must decide. Where it cannot, no table is named, and the column and
// all the keys that it may refer to are given one rule: the joins then hold whichever is meant.
#include "init/sets/key_search.h"

#include <algorithm>

#include "base/text.h"
#include "init/sets/column_values.h"
#include "init/sets/table_names.h"

namespace maskfile::init {
namespace {

enum class Evidence { kNone, kKeyLikeName, kRole, kLikeName, kRareValues, kName };

// A column's name in two parts: `support_rep_id` is `supportrep`, and a key word.
struct NameParts {
  explicit NameParts(std::string_view name) : words(words_of_name(name)) {
    if (words.size() > 1 && (words.front() == "id" || words.front() == "fk"))
      std::rotate(words.begin(), words.begin() + 1, words.end());
    has_key_word = !words.empty() && is_listed(NameList::kKeyWords, words.back());
    if (has_key_word) words.pop_back();
    thing = join(words, "");
    if (!has_key_word && thing.size() > 4 && thing.ends_with("id") && !thing.ends_with("aid") &&
        !thing.ends_with("lid")) {
      has_key_word = true;
      thing.resize(thing.size() - 2);
      words.back().resize(words.back().size() - std::min<size_t>(2, words.back().size()));
    }
  }

  bool has(NameList list) const {
    return std::ranges::any_of(words, [list](const std::string& word) { return is_listed(list, word); });
  }

  std::vector<std::string> words;
  std::string thing;
  bool has_key_word = false;
};

bool is_quantity(const SourceTable& table, const ColumnValues& column) {
  const FieldKind kind = table.choice_for(column.name)->kind;
  return kind == FieldKind::kMeasure || kind == FieldKind::kAmount || kind == FieldKind::kPay ||
         kind == FieldKind::kAge || kind == FieldKind::kEventDate || kind == FieldKind::kBirthDate ||
         kind == FieldKind::kLifeDate;
}

bool names_other_table(const SourceSet& set, const SourceTable& table, const NameParts& name) {
  return name.thing != thing_in_table(table.name) &&
         std::ranges::any_of(
             set.tables, [&](const SourceTable& other) { return thing_in_table(other.name) == name.thing; });
}

bool holds_people(const SourceTable& table) {
  const std::string thing = thing_in_table(table.name);
  return is_listed(NameList::kPeople, thing) || is_listed(NameList::kStaff, thing) ||
         std::ranges::any_of(table.draft.fields,
                             [](const FieldChoice& field) { return is_person(field.kind); });
}

void guess_key(const SourceSet& set, SourceTable& table) {
  int best = 0;
  for (const ColumnValues& column : table.values) {
    if (!column.is_unique) continue;
    const NameParts name(column.name);
    const bool is_own = name.thing.empty() || name.thing == thing_in_table(table.name);
    const bool is_first = &column == table.values.data();
    const bool is_plain_first =
        is_first && table.rows > 1 && column.are_integers && !is_quantity(table, column);
    // A few rows of a child table may each have another parent.
    const int score = names_other_table(set, table, name)                 ? 0
                      : name.has_key_word && is_own                       ? (is_first ? 4 : 3)
                      : (name.has_key_word && is_first) || is_plain_first ? 2
                                                                          : 0;
    if (score > best) table.key = {column.name};
    best = std::max(best, score);
  }
  if (best != 0)
    table.notes.push_back(concat("the key is ", best > 2 ? "sure" : "likely", " by its name and values"));
  if (best != 0 || table.values.size() < 2 || !table.first_pair_is_unique || table.values[0].is_unique)
    return;
  const auto is_part = [&](const ColumnValues& column) {
    return column.count == table.rows && (NameParts(column.name).has_key_word || column.are_integers);
  };
  if (!is_part(table.values[0]) || !is_part(table.values[1]) || is_quantity(table, table.values[1])) return;
  table.key = {table.values[0].name, table.values[1].name};
  table.notes.emplace_back("the key is a guess: no two rows share these values");
}

// Would a column of other things hold these values by chance? Not if they are long texts, or numbers far
// apart.
bool are_rare(const ColumnValues& column, const ColumnValues& key) {
  if (column.hashes.empty()) return false;
  if (!key.are_integers) return key.longest >= 8 || (key.longest >= 3 && column.hashes.size() >= 3);
  const double span = static_cast<double>(key.most) - static_cast<double>(key.least) + 1;
  const bool are_years = key.least >= 1900 && key.most <= 2100;
  return column.hashes.size() >= 3 && !are_years &&
         (key.least >= 1000 || span > 10 * static_cast<double>(key.count));
}

class LinkSearch {
 public:
  LinkSearch(SourceSet& set, SourceTable& table, const ColumnValues& column)
      : set_(set), table_(table), column_(column), name_(column.name) {}

  void run() {
    Evidence best = Evidence::kKeyLikeName;
    std::vector<std::pair<size_t, const ColumnValues*>> parents;
    for (size_t id = 0; id < set_.tables.size(); ++id) {
      for (const ColumnValues& key : set_.tables[id].values) {
        const Evidence evidence = evidence_for(set_.tables[id], key);
        if (evidence > best) parents.clear();
        if (evidence >= best) parents.emplace_back(id, &key);
        best = std::max(best, evidence);
      }
    }
    // Where references are declared, only strong signs show that one was forgotten.
    if (is_declared() && best < Evidence::kRareValues) return;
    if (parents.empty()) return mention_masked_keys();
    if (parents.size() == 1 && best != Evidence::kKeyLikeName)
      return add_link(parents[0].first, *parents[0].second, best);
    std::vector<std::string> names;
    for (const auto& [id, key] : parents) {
      if (!set_.tables[id].is_in_key(key->name)) continue;
      table_.possible_links.emplace_back(column_.name, id);
      names.push_back(set_.tables[id].name);
    }
    if (!names.empty())
      note(concat("may refer to ", join(names, " or "), " (unsure), so it masks as their keys do"), true);
  }

 private:
  bool is_declared() const {
    return table_.defined != nullptr && std::ranges::any_of(set_.schema->tables, [](const sql::Table& one) {
             return !one.foreign_keys.empty();
           });
  }

  // The name says nothing, so these may be codes, which masking would spoil. Only the user can tell.
  void mention_masked_keys() {
    if (!column_.are_integers || column_.hashes.size() < 3 || table_.is_in_key(column_.name) ||
        is_quantity(table_, column_))
      return;
    std::vector<std::string> names;
    for (const SourceTable& parent : set_.tables) {
      if (parent.key.size() != 1 || !holds_people(parent) || !parent.choice_for(parent.key[0])->rule)
        continue;
      const ColumnValues* key = parent.values_of(parent.key[0]);
      if (key != nullptr && share_found_in(column_, *key) == 1) names.push_back(parent.name);
    }
    if (!names.empty())
      note(concat("has only values of the key of ", join(names, " or "), "; if it is a reference, add it"),
           true);
  }

  Evidence evidence_for(const SourceTable& parent, const ColumnValues& key) const {
    const bool is_key = parent.key == std::vector{key.name};
    const NameParts key_name(key.name);
    const bool is_other_key =
        key.is_unique && key_name.has_key_word && !parent.refers_by(key.name) && parent.rows > 1;
    if (&key == &column_ || !(is_key || is_other_key)) return Evidence::kNone;
    const bool is_own_key = table_.key == std::vector{column_.name};
    const Evidence by_name = evidence_in_names(parent, key_name, is_key);
    if (is_own_key && (&parent == &table_ || !name_.thing.ends_with(thing_in_table(parent.name)) ||
                       name_.thing == thing_in_table(table_.name))) {
      return evidence_of_shared_key(parent, key, is_key);
    }
    if (column_.count == 0 || key.count == 0)
      return by_name >= Evidence::kLikeName && is_key ? by_name : Evidence::kNone;
    const double share = share_found_in(column_, key);
    const bool may_be_unseen = parent.has_more_rows && column_.are_integers == key.are_integers;
    if (by_name == Evidence::kName && (share >= 0.5 || may_be_unseen)) return by_name;
    if (share < 0.9 && !(may_be_unseen && share > 0)) return Evidence::kNone;
    return are_rare(column_, key) && !is_quantity(table_, column_) ? Evidence::kRareValues : by_name;
  }

  // A table that extends another has that one's key as its own. The smaller refers to the larger.
  Evidence evidence_of_shared_key(const SourceTable& parent, const ColumnValues& key, bool is_key) const {
    const bool is_same_name = equal_ignoring_case(key.name, column_.name) && !name_.thing.empty();
    const bool is_smaller = std::pair(table_.rows, &parent) < std::pair(parent.rows, &std::as_const(table_));
    return is_key && is_smaller && name_.thing != thing_in_table(table_.name) &&
                   share_found_in(column_, key) == 1 &&
                   (is_same_name || (!key.are_integers && are_rare(column_, key)))
               ? Evidence::kRareValues
               : Evidence::kNone;
  }

  Evidence evidence_in_names(const SourceTable& parent, const NameParts& key, bool is_key) const {
    const std::string thing = thing_in_table(parent.name);
    const bool is_same = !key.thing.empty() && name_.has_key_word && name_.thing.ends_with(key.thing);
    if (!is_key) return is_same && key.thing == thing ? Evidence::kLikeName : Evidence::kNone;
    if (is_same || name_.thing == thing) return Evidence::kName;
    if (is_quantity(table_, column_) && !name_.has_key_word) return Evidence::kNone;
    if (name_.thing.ends_with(thing) && name_.has_key_word) return Evidence::kName;
    if (name_.words.size() > 1 && name_.words.back() == thing) return Evidence::kLikeName;
    // An employee's manager is an employee, but a shop's is no shop.
    const auto is_superior = [](const std::string& word) {
      return is_listed(NameList::kSelf, word) && is_listed(NameList::kRoles, word);
    };
    if (&parent == &table_ && name_.has(NameList::kSelf)) {
      const bool may_be_another =
          std::ranges::any_of(name_.words, is_superior) && !is_listed(NameList::kStaff, thing);
      return may_be_another ? Evidence::kRole : Evidence::kLikeName;
    }
    const bool is_key_like = name_.has_key_word || name_.has(NameList::kRoles) ||
                             (name_.words.size() > 1 && name_.words.back() == "via");
    if (!is_key_like) return Evidence::kNone;
    // Such as cust_no for customers, and ship_via for shippers.
    const auto is_short_for = [&](const std::string& word) {
      return word.size() >= 3 && thing.starts_with(word);
    };
    // In account_manager, the last word says who is meant.
    const bool ends_in_role = !name_.words.empty() && is_listed(NameList::kRoles, name_.words.back());
    if (&parent != &table_ && std::ranges::any_of(name_.words, is_short_for))
      return !ends_in_role || is_short_for(name_.words.back()) ? Evidence::kLikeName : Evidence::kRole;
    if (name_.has(NameList::kRoles) && holds_people(parent)) return Evidence::kRole;
    return names_other_table(set_, table_, name_) || name_.thing.empty() ? Evidence::kNone
                                                                         : Evidence::kKeyLikeName;
  }

  void add_link(size_t parent, const ColumnValues& key, Evidence evidence) {
    table_.links.push_back({{column_.name}, parent, {key.name}});
    const bool is_sure = evidence == Evidence::kName && column_.count != 0;
    const std::string_view why = column_.count == 0                  ? "its name"
                                 : evidence == Evidence::kRareValues ? "its values"
                                                                     : "its name and values";
    note(concat("refers to ", set_.tables[parent].name, " (", is_sure ? "sure" : "likely", ", by ", why, ')'),
         !is_sure);
  }

  void note(const std::string& text, bool warns) {
    table_.notes.push_back(concat(column_.name, ' ', text));
    if (warns) set_.warnings.push_back(printable(concat(table_.name, '.', table_.notes.back())));
  }

  SourceSet& set_;
  SourceTable& table_;
  const ColumnValues& column_;
  NameParts name_;
};

// A table refers to a composite key if it has all of its columns, and they are not just references of both.
void guess_composite_links(SourceSet& set, SourceTable& table) {
  for (const SourceTable& parent : set.tables) {
    if (&parent == &table || parent.key.size() < 2 || (table.key == parent.key && table.rows >= parent.rows))
      continue;
    const std::string thing = thing_in_table(parent.name);
    SourceTable::Link link{.parent = static_cast<size_t>(&parent - set.tables.data()),
                           .parent_columns = parent.key};
    for (const std::string& part : parent.key) {
      const ColumnValues* own = table.values_of(part);
      if (own == nullptr) own = table.values_of(concat(thing, '_', part));
      if (own != nullptr && share_found_in(*own, *parent.values_of(part)) >= 0.9)
        link.columns.push_back(own->name);
    }
    const auto is_reference = [&](const std::string& part) { return parent.refers_by(part); };
    if (link.columns.size() != parent.key.size() || std::ranges::all_of(parent.key, is_reference)) continue;
    table.notes.push_back(
        concat(join(link.columns, ", "), " refer to ", parent.name, " (likely, by names and values)"));
    set.warnings.push_back(printable(concat(table.name, ": ", table.notes.back())));
    table.links.push_back(std::move(link));
  }
}

}  // namespace

void guess_keys(SourceSet& set) {
  const auto is_flat = [](const SourceTable& table) { return table.draft.format.find("records") == nullptr; };
  for (SourceTable& table : set.tables) {
    if (table.defined == nullptr && is_flat(table)) guess_key(set, table);
  }
  for (SourceTable& table : set.tables) {
    for (const ColumnValues& column : table.values) {
      const bool is_single = column.name.find('*') == std::string::npos;
      if (is_flat(table) && is_single && !table.refers_by(column.name)) LinkSearch(set, table, column).run();
    }
  }
  for (SourceTable& table : set.tables) {
    if (table.defined == nullptr && is_flat(table)) guess_composite_links(set, table);
  }
}

}  // namespace maskfile::init
