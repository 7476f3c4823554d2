#include "init/sets/source_table.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace maskfile::init {
namespace {

template <class Item>
const Item* find_by_name(const std::vector<Item>& items, std::string_view name) {
  auto found = std::ranges::find(items, name, &Item::name);
  if (found == items.end())
    found =
        std::ranges::find_if(items, [&](const Item& item) { return equal_ignoring_case(item.name, name); });
  return found == items.end() ? nullptr : &*found;
}

bool has_column(const std::vector<std::string>& columns, std::string_view name) {
  return std::ranges::any_of(columns, [&](const std::string& one) { return equal_ignoring_case(one, name); });
}

}  // namespace

const ColumnValues* SourceTable::values_of(std::string_view column) const {
  return find_by_name(values, column);
}

const FieldChoice* SourceTable::choice_for(std::string_view column) const {
  return find_by_name(draft.fields, column);
}

FieldChoice* SourceTable::choice_for(std::string_view column) {
  return const_cast<FieldChoice*>(std::as_const(*this).choice_for(column));
}

const sql::Domain* SourceTable::domain_of(std::string_view column) const {
  const sql::Column* found = defined != nullptr ? defined->find(column) : nullptr;
  return found != nullptr ? &found->domain : nullptr;
}

bool SourceTable::is_in_key(std::string_view column) const {
  return has_column(key, column);
}

bool SourceTable::refers_by(std::string_view column) const {
  return std::ranges::any_of(links, [&](const Link& link) { return has_column(link.columns, column); });
}

void SourceSet::read_schema(const std::string& text, const std::string& name) {
  sql::Schema more = sql::read_schema(text);
  if (more.tables.empty() && more.unread.empty())
    warnings.push_back(concat(printable(name), " has no CREATE TABLE that could be read"));
  schema->tables.insert(schema->tables.end(), more.tables.begin(), more.tables.end());
  schema->unread = std::move(more.unread);
  schema->flavour = more.flavour;
  warn_of_unread(name);
}

void SourceSet::warn_of_unread(const std::string& name) {
  for (const sql::Unread& unread : schema->unread)
    warnings.push_back(concat(printable(name), ", line ", unread.line, ": could not read ", unread.what));
}

}  // namespace maskfile::init
