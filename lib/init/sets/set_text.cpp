#include "init/sets/set_text.h"

#include <algorithm>

#include "base/text.h"
#include "config/set_keys.h"
#include "init/sets/rule_editing.h"

namespace maskfile::init {
namespace {

Json one_or_list(const std::vector<std::string>& texts) {
  if (texts.size() == 1) return Json::string(texts.front());
  Json list = Json::array();
  for (const std::string& text : texts) list.add(Json::string(text));
  return list;
}

Json references_of(const SourceSet& set, const SourceTable& table) {
  std::vector<std::pair<std::string, std::vector<std::string>>> targets;  // by the fields that refer
  for (const SourceTable::Link& link : table.links) {
    const std::string fields = join(link.columns, ", ");
    auto known = std::ranges::find(targets, fields, &decltype(targets)::value_type::first);
    if (known == targets.end()) known = targets.insert(known, {fields, {}});
    known->second.push_back(concat(set.tables[link.parent].name, '.', join(link.parent_columns, ", ")));
  }
  Json references = Json::object();
  for (const auto& [fields, parents] : targets) references.add(fields, one_or_list(parents));
  return references;
}

Json write_table(const SourceSet& set, const SourceTable& table) {
  Json format = table.draft.format;
  Json json = Json::object();
  take_member(format, "version");
  take_member(format, "description");
  if (set.is_dump) {
    for (const std::string_view key : {"dialect", "names_row", "columns", "encoding", "delimiter"})
      take_member(format, key);
  }
  std::vector<std::string> notes = table.notes;
  std::vector<std::string> unsure;
  for (const FieldChoice& field : table.draft.fields) {
    if (field.is_unsure && !field.rule && !table.refers_by(field.name)) unsure.push_back(field.name);
  }
  if (!unsure.empty()) notes.push_back(concat("kept, but unsure: ", join(unsure, ", ")));
  if (!notes.empty()) json.add("description", Json::string(join(notes, "; ")));
  if (!table.files.empty()) json.add("files", one_or_list(table.files));
  if (!table.key.empty()) json.add("key", one_or_list(table.key));
  if (!table.links.empty()) json.add("references", references_of(set, table));
  for (const Json& member : format.items) json.add(member.key, member);
  return json;
}

void move_up_if_common(std::string_view key, Json& tables, Json& top) {
  const Json* first = tables.items.front().find(key);
  const auto agrees = [&](const Json& table) {
    return table.find(key) != nullptr && to_text(*table.find(key)) == to_text(*first);
  };
  if (first == nullptr || !std::ranges::all_of(tables.items, agrees)) return;
  top.add(key, *first);
  for (Json& table : tables.items) take_member(table, key);
}

}  // namespace

Json write_set(const SourceSet& set, Json named_rules) {
  Json top = Json::object();
  top.add("version", Json::count(2));
  top.add("description", Json::string("Drafted by maskfile init. Check every rule and reference, and that "
                                      "each kept field is safe to show."));
  if (set.is_dump) top.add("type", Json::string(kDumpType));
  if (set.is_dump && !set.encoding.empty()) top.add("encoding", Json::string(set.encoding));
  Json tables = Json::object();
  for (const SourceTable& table : set.tables) tables.add(table.name, write_table(set, table));
  for (const std::string_view key :
       {"type", "dialect", "delimiter", "quote", "escape", "names_row", "encoding", "nulls", "locale"})
    move_up_if_common(key, tables, top);
  if (!named_rules.items.empty()) top.add("rules", std::move(named_rules));
  if (!set.copy.empty()) top.add("copy", one_or_list(set.copy));
  if (!set.skip.empty()) top.add("skip", one_or_list(set.skip));
  top.add("tables", std::move(tables));
  return top;
}

}  // namespace maskfile::init
