#include "sets/dump/partitions.h"

#include <algorithm>

#include "base/text.h"
#include "sets/dump/dump_parts.h"

namespace maskfile::sets {
namespace {

std::string quoted_name(const std::string& name) {
  std::string text = "\"";
  for (const char c : name) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

}  // namespace

std::string copy_statement(const DumpPiece& piece, const Plan& plan, const sql::Schema& schema) {
  const CopyBlock& block = piece.block.value();
  const auto is_masked = [&](const std::string& column) {
    const size_t at = std::ranges::find(block.columns, column) - block.columns.begin();
    return at != block.columns.size() && !targets_of_column(plan, block, at).empty();
  };
  const sql::Table* sorter = nullptr;
  const sql::Table* table = schema.find(block.table);
  for (size_t depth = 0; table != nullptr && table->partition_of && depth < schema.tables.size(); ++depth) {
    table = schema.find(*table->partition_of);
    if (table != nullptr && std::ranges::any_of(table->partitioned_by, is_masked)) sorter = table;
  }
  std::string text(piece.text);
  if (sorter == nullptr) return text;
  const std::vector<sql::Token>& tokens = piece.statement.tokens;
  const size_t end = tokens[tokens[2].is(".") ? 3 : 1].end;
  const sql::Name& name = sorter->name;
  return text.replace(
      tokens[1].begin, end - tokens[1].begin,
      concat(name.schema.empty() ? "" : quoted_name(name.schema) + '.', quoted_name(name.bare)));
}

}  // namespace maskfile::sets
