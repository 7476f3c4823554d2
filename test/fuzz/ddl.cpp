// The DDL of any database. The reader takes every text, and what it finds is consistent.
#include <algorithm>

#include "driver/target.h"
#include "sql/schema.h"
#include "values/decimal.h"

namespace maskfile::fuzz {
namespace {

void fuzz_ddl(std::string_view bytes) {
  const sql::Schema schema = sql::read_schema(bytes);
  for (const sql::Table& table : schema.tables) {
    const auto is_column = [&](const std::string& name) { return table.find(name) != nullptr; };
    require(std::ranges::all_of(table.key, is_column), "a key is made of the table's columns");
    for (const sql::ForeignKey& key : table.foreign_keys)
      require(!key.columns.empty() && std::ranges::all_of(key.columns, is_column), "so is a foreign key");
    for (const sql::Column& column : table.columns) {
      for (const std::optional<std::string>& bound : {column.domain.min, column.domain.max})
        require(!bound || parse_decimal(*bound), "a bound is a number");
    }
  }
  const auto lines = static_cast<uint64_t>(std::ranges::count(bytes, '\n'));
  for (const sql::Unread& unread : schema.unread) require(unread.line <= lines + 1, "a place is in the text");
}

const Target kDdl("ddl", fuzz_ddl);

}  // namespace
}  // namespace maskfile::fuzz
