// Each table's JSON is turned into that of an ordinary format: it inherits from the top, and each reference
// is listed with the rule of the field that it refers to. Once the tables are compiled, keys and references
// are checked against what the plans really do, however that was spelled.
#include "sets/load_set.h"

#include <algorithm>

#include "base/text.h"
#include "config/set_keys.h"
#include "json/document.h"
#include "sets/loading/key_checks.h"

namespace maskfile::sets {
namespace {

std::vector<TableText> read_tables(const Json& root, const FormatTypes& formats, Mistakes& mistakes) {
  for (const Json& member : root.items) {
    if (const Option* key = find_option(set_keys(), member.key)) check_option(*key, member, mistakes);
  }
  std::vector<TableText> tables;
  const Json* stated = root.find("tables");
  if (stated == nullptr || stated->items.empty()) {
    mistakes.add(stated != nullptr ? *stated : root,
                 "a set needs \"tables\", with at least one; `maskfile init` drafts them");
    return tables;
  }
  tables.reserve(stated->items.size());
  for (const Json& table : stated->items) {
    if (!table.is_object() || !stated->is_object()) {
      mistakes.add(table, R"(must be a named table, such as "staff": {"files": "staff.csv", "mask": {...}})");
      continue;
    }
    if (!is_dump_set(root) && table.find("files") == nullptr)
      mistakes.add(table, "needs \"files\", such as \"staff*.csv\"");
    tables.emplace_back(root, table, formats, mistakes);
  }
  return tables;
}

std::vector<FieldList> read_keys(std::vector<TableText>& tables) {
  std::vector<FieldList> keys(tables.size());
  for (TableId id = 0; id < tables.size(); ++id) {
    const Json* key = tables[id].own().find("key");
    for (const std::string& field : texts_of(key)) keys[id].push_back(tables[id].watch(field, *key));
  }
  return keys;
}

Table table_from(const TableText& text, const FieldList& key, Plan plan) {
  Table table{text.name(), texts_of(text.own().find("files")), {}, key, std::move(plan)};
  for (const WatchedField& field : text.watched()) table.watched.push_back(field.spelling);
  return table;
}

}  // namespace

bool is_set(std::string_view text) {
  Mistakes ignored;
  const std::optional<Json> root = parse_document(text, ignored);
  return root && root->is_object() && (root->find("tables") != nullptr || is_dump_set(*root));
}

DataSet compile_set(std::string_view text, const std::string& path, const LoadSetting& setting) {
  Mistakes mistakes;
  const Json root = parse_document(text, mistakes).value_or(Json::object());
  std::vector<TableText> tables = read_tables(root, setting.formats, mistakes);
  const std::vector<FieldList> keys = read_keys(tables);
  const std::vector<StatedReference> references = read_references(tables, keys, mistakes);
  hand_down_rules(tables, keys, references, mistakes);

  DataSet set{.is_dump = is_dump_set(root),
              .states_encoding = root.find("encoding") != nullptr,
              .copy = texts_of(root.find("copy")),
              .skip = texts_of(root.find("skip"))};
  const Plan blank = start_plan(text, path, setting);
  std::optional<SoughtKey> key;
  for (TableId id = 0; id < tables.size(); ++id) {
    const TableSetting table{key, tables[id].watched(), id == 0 || tables[id].own().find("rules") != nullptr};
    Plan plan = blank;
    compile_table(tables[id].format(), path, setting, table, plan, mistakes);
    set.tables.push_back(table_from(tables[id], keys[id], std::move(plan)));
    if (set.is_dump) set.tables.back().files.push_back(tables[id].name());
    check_key(tables[id], keys[id], mistakes);
  }
  for (const StatedReference& stated : references) {
    check_reference(tables, stated, mistakes);
    set.references.push_back(stated.reference);
  }
  mistakes.throw_if_any(path);
  set.subset_key = key.value_or(SoughtKey{}).key.derive("--subset", "");
  return set;
}

}  // namespace maskfile::sets
