#include <algorithm>

#include "base/text.h"
#include "init/sets/key_search.h"

namespace maskfile::init {
namespace {

// As the table's file spells them; nothing if it lacks one.
std::vector<std::string> spelled_in(const SourceTable& table, const sql::ColumnNames& columns) {
  std::vector<std::string> names;
  for (const std::string& column : columns) {
    const FieldChoice* field = table.choice_for(column);
    if (field == nullptr) return {};
    names.push_back(field->name);
  }
  return names;
}

void add_declared_link(SourceSet& set, SourceTable& table, const sql::ForeignKey& key) {
  const sql::Table* defined = set.schema->find(key.parent);
  if (defined != nullptr && defined->partition_of) defined = set.schema->find(*defined->partition_of);
  const auto parent = std::ranges::find(set.tables, defined, &SourceTable::defined);
  SourceTable::Link link{spelled_in(table, key.columns)};
  if (defined != nullptr && parent != set.tables.end()) {
    link.parent = parent - set.tables.begin();
    link.parent_columns = spelled_in(*parent, key.parent_columns.empty() ? defined->key : key.parent_columns);
  }
  if (link.columns.empty() || link.columns.size() != link.parent_columns.size()) {
    set.warnings.push_back(concat("the reference from ",
                                  in_quotes(concat(table.name, '.', join(key.columns, ", "))), " to ",
                                  in_quotes(key.parent.text()),
                                  " is left out, since the extract lacks that table or one of the columns"));
    return;
  }
  const auto is_same = [&](const SourceTable::Link& other) {
    return other.columns == link.columns && other.parent == link.parent;
  };
  if (std::ranges::none_of(table.links, is_same)) table.links.push_back(std::move(link));
}

}  // namespace

void take_declared_keys(SourceSet& set) {
  for (SourceTable& table : set.tables) {
    if (table.defined == nullptr) {
      if (!set.schema->tables.empty())
        set.warnings.push_back(concat("the schema has no table ", in_quotes(table.name)));
      continue;
    }
    table.key = spelled_in(table, table.defined->key);
    // Older databases declare a partitioned table's references on each partition.
    for (const sql::Table& part : set.schema->tables) {
      if (&part != table.defined &&
          (!part.partition_of || set.schema->find(*part.partition_of) != table.defined))
        continue;
      for (const sql::ForeignKey& key : part.foreign_keys) add_declared_link(set, table, key);
    }
  }
}

}  // namespace maskfile::init
