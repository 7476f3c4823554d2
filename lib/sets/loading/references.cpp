#include "sets/loading/references.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace maskfile::sets {
namespace {

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (size_t comma = 0; comma != text.npos; text.remove_prefix(comma + 1)) {
    comma = text.find(',');
    parts.push_back(trim_spaces(text.substr(0, comma)));
  }
  return parts;
}

// A table's name may have dots of its own, so the longest wins.
std::optional<TableId> table_at_start(const std::vector<TableText>& tables, std::string_view text) {
  std::optional<TableId> found;
  for (TableId id = 0; id < tables.size(); ++id) {
    const std::string& name = tables[id].name();
    if (text.size() > name.size() + 1 && text.starts_with(name) && text[name.size()] == '.' &&
        (!found || name.size() > tables[*found].name().size())) {
      found = id;
    }
  }
  return found;
}

// `"seller": "staff.id"` or `"year, n": "orders.year, n"`.
std::optional<Reference> read_reference(std::vector<TableText>& tables, TableId child, const Json& entry,
                                        std::string_view target, Mistakes& mistakes) {
  const std::optional<TableId> parent = table_at_start(tables, target);
  if (!parent) {
    std::vector<std::string_view> names;
    names.reserve(tables.size());
    for (const TableText& table : tables) names.emplace_back(table.name());
    mistakes.add(entry, concat("must be a table of the set, a dot and its field, such as \"staff.id\"",
                               did_you_mean(target.substr(0, target.find('.')), names)));
    return std::nullopt;
  }
  const std::string prefix = tables[*parent].name() + '.';
  const std::vector<std::string_view> theirs = split_at_commas(target.substr(prefix.size()));
  const auto own = theirs.size() == 1 ? std::vector<std::string_view>{entry.key} : split_at_commas(entry.key);
  if (own.size() != theirs.size()) {
    mistakes.add(entry, R"(needs as many fields on each side, as in "year, n": "orders.year, n")");
    return std::nullopt;
  }
  Reference reference{.child = child, .parent = *parent};
  for (size_t at = 0; at < own.size(); ++at) {
    const std::string_view field =
        theirs[at].substr(at != 0 && theirs[at].starts_with(prefix) ? prefix.size() : 0);
    reference.fields.push_back(tables[child].watch(own[at], entry));
    reference.parent_fields.push_back(tables[*parent].watch(field, entry));
  }
  return reference;
}

// Single fields that refer to the parts of `key` are paired in their order. A part with only one, such as a
// tenant, serves every pair.
void join_parts(std::vector<StatedReference>& own, TableId parent, const FieldList& key) {
  std::vector<std::vector<StatedReference>> parts;
  for (const size_t part : key) {
    const auto is_other = [&](const StatedReference& one) {
      return one.reference.parent != parent || one.reference.parent_fields != FieldList{part};
    };
    const auto first = std::stable_partition(own.begin(), own.end(), is_other);
    if (first != own.end()) parts.emplace_back(first, own.end());
    own.erase(first, own.end());
  }
  size_t count = 0;
  for (const auto& part : parts) count = std::max(count, part.size());
  for (size_t turn = 0; turn < count; ++turn) {
    Reference whole{.child = parts[0][0].reference.child, .parent = parent};
    for (const auto& part : parts) {
      const Reference& single = part[std::min(turn, part.size() - 1)].reference;
      whole.fields.push_back(single.fields[0]);
      whole.parent_fields.push_back(single.parent_fields[0]);
    }
    own.push_back({std::move(whole), parts[0][std::min(turn, parts[0].size() - 1)].where});
  }
}

}  // namespace

std::vector<StatedReference> read_references(std::vector<TableText>& tables,
                                             const std::vector<FieldList>& keys, Mistakes& mistakes) {
  std::vector<StatedReference> all;
  for (TableId child = 0; child < tables.size(); ++child) {
    const Json* stated = tables[child].own().find("references");
    if (stated == nullptr || !stated->is_object()) continue;
    std::vector<StatedReference> own;
    std::set<TableId> parents;
    for (const Json& entry : stated->items) {
      for (const std::string& target : texts_of(&entry)) {
        if (std::optional<Reference> reference = read_reference(tables, child, entry, target, mistakes)) {
          parents.insert(reference->parent);
          own.push_back({std::move(*reference), &entry});
        }
      }
    }
    for (const TableId parent : parents) {
      if (keys[parent].size() > 1) join_parts(own, parent, keys[parent]);
    }
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

void hand_down_rules(std::vector<TableText>& tables, const std::vector<FieldList>& keys,
                     const std::vector<StatedReference>& references, Mistakes& mistakes) {
  using Field = std::pair<TableId, size_t>;
  using Kind = TableText::Listing::Kind;
  const auto listing_of = [&](const Field& field) { return tables[field.first].listing_of(field.second); };
  std::multimap<Field, Field> waiting;  // from child to parent
  for (const auto& [reference, where] : references) {
    for (size_t at = 0; at < reference.fields.size(); ++at) {
      const Field child{reference.child, reference.fields[at]};
      const Field parent{reference.parent, reference.parent_fields[at]};
      if (child != parent && listing_of(child).kind != Kind::kByName) waiting.emplace(child, parent);
    }
  }
  // A key may itself refer to another, so each round settles the fields whose parents are settled.
  while (!waiting.empty()) {
    const auto ready =
        std::ranges::find_if(waiting, [&](const auto& pair) { return !waiting.contains(pair.second); });
    const auto [child, parent] = ready != waiting.end() ? *ready : *waiting.begin();
    const TableText::Listing listing = listing_of(parent);
    const bool is_key = std::ranges::count(keys[parent.first], parent.second) != 0;
    if (listing.kind == Kind::kNone && (!is_key || ready == waiting.end())) {
      mistakes.add(tables[child.first].watched()[child.second].where,
                   concat("the table ", in_quotes(tables[parent.first].name()), " neither masks nor keeps ",
                          in_quotes(tables[parent.first].watched()[parent.second].spelling),
                          "; check the spelling, or list it there"));
    }
    tables[child.first].list(child.second, listing.rule);
    waiting.erase(child);
  }
}

}  // namespace maskfile::sets
