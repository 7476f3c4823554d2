#include "sql/schema.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/text.h"

namespace maskfile::sql {
namespace {

// Close enough to choose the tighter of two bounds.
long double size_of(const std::string& number) {
  return std::strtold(number.c_str(), nullptr);
}

// How far the text holds no SQL of ours: the rows of a COPY, or MySQL's routines between DELIMITER lines.
size_t end_of_foreign_text(const Statement& statement, std::string_view text) {
  const bool has_rows = statement.starts_with({"copy"}) && statement.tokens.back().is("stdin");
  if (!has_rows && !statement.starts_with({"delimiter"})) return statement.end;
  size_t at = statement.tokens.front().end;
  for (const size_t size = text.size(); (at = text.find(has_rows ? "\n\\." : "\nDELIMITER ;", at)) < size;) {
    at = std::min(text.find('\n', at + 1), size);
    if (has_rows || text[at - 2] != ';') return at;
  }
  return text.size();
}

}  // namespace

void Domain::raise_min(const std::string& bound) {
  if (!min || size_of(bound) > size_of(*min)) min = bound;
}

void Domain::lower_max(const std::string& bound) {
  if (!max || size_of(bound) < size_of(*max)) max = bound;
}

const Column* Table::find(std::string_view column) const {
  auto found = std::ranges::find(columns, column, &Column::name);
  if (found == columns.end())
    found = std::ranges::find_if(columns,
                                 [&](const Column& one) { return equal_ignoring_case(one.name, column); });
  return found == columns.end() ? nullptr : &*found;
}

Column* Table::find(std::string_view column) {
  return const_cast<Column*>(std::as_const(*this).find(column));
}

const Table* Schema::find(const Name& name) const {
  const Table* best = nullptr;
  int best_score = 0;
  for (const Table& table : tables) {
    if (!equal_ignoring_case(table.name.bare, name.bare)) continue;
    const bool same_schema = equal_ignoring_case(table.name.text(), name.text());
    if (!same_schema && !name.schema.empty() && !table.name.schema.empty()) continue;
    const int score = 1 + (table.name.bare == name.bare ? 1 : 0) + (same_schema ? 2 : 0);
    if (score > best_score) best = &table;
    best_score = std::max(score, best_score);
  }
  return best;
}

Table* Schema::find(const Name& name) {
  return const_cast<Table*>(std::as_const(*this).find(name));
}

Flavour flavour_of(std::string_view text) {
  for (const std::string_view sign : {"ENGINE=", "ENGINE =", "AUTO_INCREMENT", "auto_increment", "/*!40"}) {
    if (text.find(sign) != text.npos) return Flavour::kMysql;
  }
  return text.find("-- PostgreSQL database") != text.npos ? Flavour::kPostgres : Flavour::kMixed;
}

Schema read_schema(std::string_view text) {
  Schema schema;
  const Flavour flavour = schema.flavour = flavour_of(text);
  uint64_t line = 1;
  while (!text.empty()) {
    const Statement statement = scan_statement(text, flavour);
    if (statement.tokens.empty() && !statement.is_closed) break;
    const size_t begin = statement.tokens.empty() ? 0 : statement.tokens.front().begin;
    const size_t end = end_of_foreign_text(statement, text);
    line += std::ranges::count(text.substr(0, begin), '\n');
    schema.learn(statement, line);
    line += std::ranges::count(text.substr(begin, end - begin), '\n');
    text.remove_prefix(end);
  }
  return schema;
}

}  // namespace maskfile::sql
