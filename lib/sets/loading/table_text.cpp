#include "sets/loading/table_text.h"

#include <algorithm>

#include "base/text.h"
#include "config/common_keys.h"
#include "config/load.h"
#include "config/set_keys.h"

namespace maskfile::sets {
namespace {

// Exactly, if any does; else in another case.
const Json* find_member(const Json* map, std::string_view field) {
  if (map == nullptr || map->find(field) != nullptr) return map == nullptr ? nullptr : map->find(field);
  const auto found =
      std::ranges::find_if(map->items, [&](const Json& one) { return equal_ignoring_case(one.key, field); });
  return found == map->items.end() ? nullptr : &*found;
}

bool lists_name(const Json* list, std::string_view field) {
  return list != nullptr && std::ranges::any_of(list->items, [&](const Json& item) {
           return equal_ignoring_case(item.find("name") != nullptr ? item.find("name")->text : item.text,
                                      field);
         });
}

bool lists_field(const Json& layout, std::string_view field) {
  return find_member(layout.find("mask"), field) != nullptr || lists_name(layout.find("keep"), field) ||
         lists_name(layout.find("drop"), field);
}

Json& member_of(Json& object, std::string_view key, Json empty) {
  const auto found = std::ranges::find(object.items, key, &Json::key);
  if (found != object.items.end()) return *found;
  empty.place = object.place;
  return object.add(key, std::move(empty));
}

}  // namespace

bool is_dump_set(const Json& root) {
  return root.find("type") != nullptr && root.find("type")->text == kDumpType;
}

std::vector<std::string> texts_of(const Json* value) {
  if (value != nullptr && value->is_string()) return {value->text};
  std::vector<std::string> texts;
  for (size_t at = 0; value != nullptr && value->is_array() && at < value->items.size(); ++at)
    texts.push_back(value->items[at].text);
  return texts;
}

TableText::TableText(const Json& root, const Json& table, const FormatTypes& formats, Mistakes& mistakes)
    : own_(table), format_(table), mistakes_(mistakes) {
  for (const Json& member : table.items) {
    if (const Option* key = find_option(table_keys(), member.key)) check_option(*key, member, mistakes);
    if (member.key == "key_file") mistakes.add(member, "a set has one key; state this at the top");
  }
  std::erase_if(format_.items,
                [](const Json& member) { return find_option(table_keys(), member.key) != nullptr; });

  const bool is_dump = is_dump_set(root);
  const bool states_type = table.find("type") != nullptr || table.find("dialect") != nullptr;
  const KeysOfType keys(type_of(states_type ? table : root, formats), formats);
  for (const Json& member : root.items) {
    // A key of another type of file, such as `delimiter`, is for the other tables.
    const bool is_foreign = find_option(keys.top, member.key) == nullptr &&
                            std::ranges::count(keys.foreign_at_top.keys, member.key) != 0;
    const bool is_sets = find_option(set_keys(), member.key) != nullptr || (is_dump && member.key == "type");
    if (!is_sets && !(is_foreign && states_type)) inherit(member);
  }
  if (is_dump) make_dump_block();
}

// Rules and masked fields are inherited one by one, so a table that masks one more field loses none.
void TableText::inherit(const Json& member) {
  const Json* own = own_.find(member.key);
  const bool merges = (member.key == "mask" || member.key == "rules") && member.is_object() &&
                      (own == nullptr || own->is_object());
  if (!merges) {
    if (own == nullptr) format_.add(member.key, member);
    return;
  }
  for (const Json& entry : member.items) {
    const bool is_overruled = member.key == "mask" ? lists_field(own_, entry.key)
                                                   : own != nullptr && own->find(entry.key) != nullptr;
    if (!is_overruled) member_of(format_, member.key, Json::object()).add(entry.key, entry);
  }
}

void TableText::make_dump_block() {
  static constexpr std::string_view kFixedByDump[] = {"type",    "dialect",    "delimiter", "quote",
                                                      "escape",  "terminator", "comment",   "header",
                                                      "trailer", "columns",    "names_row"};
  std::erase_if(format_.items, [&](const Json& member) {
    const bool is_fixed = std::ranges::count(kFixedByDump, member.key) != 0;
    if (is_fixed) mistakes_.add(member, "a dump says itself how its rows look; remove this key");
    return is_fixed;
  });
  if (const Json* encoding = own_.find("encoding"))
    mistakes_.add(*encoding, "a dump has one encoding; state it at the top");
  for (const Json* layout : body_layouts()) {
    if (const Json* drop = layout->find("drop"))
      mistakes_.add(
          *drop,
          "a dump's SQL passes unchanged, so no column can go; mask it with \"blank\" or \"constant\"");
  }
  member_of(format_, "dialect", Json::string("postgres"));
  member_of(format_, "names_row", Json::boolean(true));
}

std::vector<const Json*> TableText::body_layouts() const {
  const Json* records = format_.find("records");
  if (records == nullptr) return {&format_};
  std::vector<const Json*> layouts;
  layouts.reserve(records->items.size());
  for (const Json& layout : records->items) layouts.push_back(&layout);
  return layouts;
}

size_t TableText::watch(std::string_view field, const Json& where) {
  WatchedField wanted{std::string(field), where.path()};
  const std::vector<const Json*> layouts = body_layouts();
  for (size_t at = 0; at < layouts.size(); ++at) {
    const Json* name = layouts.size() > 1 ? layouts[at]->find("name") : nullptr;
    if (name != nullptr && field.starts_with(name->text + '.')) {
      wanted.spelling = field.substr(name->text.size() + 1);
      wanted.layouts = {at};
      break;
    }
    if (layouts.size() == 1 || lists_field(*layouts[at], field) ||
        lists_name(layouts[at]->find("columns"), field))
      wanted.layouts.push_back(at);
  }
  if (wanted.layouts.empty()) {
    mistakes_.add(where, concat("no layout of the table ", in_quotes(name()), " names ", in_quotes(field),
                                "; write it as \"layout.field\""));
  }
  const auto known = std::ranges::find_if(watched_, [&](const WatchedField& one) {
    return equal_ignoring_case(one.spelling, wanted.spelling) && one.layouts == wanted.layouts;
  });
  if (known != watched_.end()) return known - watched_.begin();
  watched_.push_back(std::move(wanted));
  return watched_.size() - 1;
}

TableText::Listing TableText::listing_of(size_t field) const {
  using Kind = Listing::Kind;
  const WatchedField& watched = watched_[field];
  if (watched.layouts.empty()) return {Kind::kByName};
  const Json& layout = *body_layouts()[watched.layouts.front()];
  const Json* mask = layout.find("mask");
  if (const Json* rule = find_member(mask, watched.spelling)) return {Kind::kByName, *rule};
  if (lists_field(layout, watched.spelling)) return {Kind::kByName};
  for (size_t at = 0; mask != nullptr && at < mask->items.size(); ++at) {
    if (names_field(mask->items[at].key, watched.spelling)) return {Kind::kByWildcard, mask->items[at]};
  }
  const auto covers = [&](const std::string& pattern) { return names_field(pattern, watched.spelling); };
  return {std::ranges::any_of(texts_of(layout.find("keep")), covers) ? Kind::kByWildcard : Kind::kNone};
}

void TableText::list(size_t field, const std::optional<Json>& rule) {
  const WatchedField& watched = watched_[field];
  for (const size_t at : watched.layouts) {
    Json& layout = format_.find("records") == nullptr ? format_ : member_of(format_, "records", {}).items[at];
    if (!layout.is_object() || lists_field(layout, watched.spelling)) continue;
    if (rule) {
      member_of(layout, "mask", Json::object()).add(watched.spelling, *rule);
      continue;
    }
    Json& keep = member_of(layout, "keep", Json::array());
    if (keep.is_string() && keep.text == "*") {
      keep.type = Json::Type::kArray;
      keep.add(Json::string("*"));
    }
    keep.add(Json::string(watched.spelling)).place =
        std::make_shared<Json::Place>(Json::Place{nullptr, watched.where});
  }
}

}  // namespace maskfile::sets
