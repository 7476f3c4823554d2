#include "sets/dump/refusals.h"

#include <algorithm>

#include "sql/cursor.h"

namespace maskfile::sets {
namespace {

constexpr Fault kMysqldump{"this is a mysqldump, whose data stands in SQL's INSERT statements",
                           "write a folder with `mysqldump --tab=DIR DATABASE`, and run `maskfile init DIR`"};
constexpr Fault kInserts{"this dump holds data in INSERT statements, which would pass unmasked",
                         "make it with `pg_dump --format=plain DATABASE`, without --inserts, "
                         "--column-inserts or --rows-per-insert; "
                         "for MySQL use `mysqldump --tab=DIR`, and for SQLite a CSV file for each table"};
constexpr Fault kLargeObjects{"this dump holds large objects, which would pass unmasked",
                              "make it with `pg_dump --no-blobs DATABASE`"};
constexpr Fault kStatistics{"this dump holds the planner's statistics, which quote the commonest values",
                            "make it with `pg_dump --no-statistics DATABASE`"};
constexpr Fault kUnknownStatement{
    "this is no statement that pg_dump writes, and it may hold data",
    "make the dump with `pg_dump --format=plain DATABASE`, and leave it as it is"};

// Is there a comment among the first lines that starts so?
bool has_heading(std::string_view start, std::string_view heading) {
  constexpr size_t kReach = 256;
  const size_t at = start.substr(0, kReach).find(heading);
  return at != start.npos && (at == 0 || start[at - 1] == '\n' || start.substr(0, at) == "\xEF\xBB\xBF");
}

bool is_mysqldump(std::string_view start) {
  return has_heading(start, "-- MySQL dump") || has_heading(start, "-- MariaDB dump") ||
         has_heading(start, "-- phpMyAdmin") || has_heading(start, "/*!40") || has_heading(start, "/*M!");
}

std::optional<Fault> refuse_select(sql::Cursor cursor, bool is_closed) {
  cursor.take({"*", "from"});
  const std::string function = cursor.take_name().value_or(sql::Name{}).bare;
  if (function.starts_with("lo_") || function == "lowrite") return kLargeObjects;
  if (function == "pg_restore_attribute_stats" || function == "pg_restore_extended_stats") return kStatistics;
  const bool is_harmless =
      function == "setval" || function == "set_config" || function == "pg_restore_relation_stats";
  return is_harmless || !is_closed ? std::nullopt : std::optional(kUnknownStatement);
}

// Such as CREATE TABLE ... AS VALUES, or a COPY that an unclosed parenthesis has swallowed.
bool has_rows_inside(const sql::Statement& statement) {
  const auto is_copy = [](const sql::Token& a, const sql::Token& b) { return a.is("from") && b.is("stdin"); };
  if (std::ranges::adjacent_find(statement.tokens, is_copy) != statement.tokens.end()) return true;
  sql::Cursor cursor(statement.tokens);
  if (!cursor.take("create")) return false;
  cursor.take_any({"temp", "temporary", "unlogged"});
  return cursor.take("table") && cursor.skip_past("as");
}

}  // namespace

bool looks_like_dump(std::string_view start) {
  if (refuse_dump(start) || has_heading(start, "-- PostgreSQL database")) return true;
  const sql::Statement first = sql::scan_statement(start, sql::Flavour::kMixed);
  sql::Cursor cursor(first.tokens);
  if (cursor.take({"insert", "into"}) || cursor.take({"create", "table"}) || cursor.take({"drop", "table"}) ||
      cursor.take({"pragma", "foreign_keys"}) || cursor.take({"begin", "transaction"})) {
    return true;
  }
  if (cursor.take("copy")) return cursor.skip_past("from") && cursor.take("stdin");
  return first.is_closed && cursor.take("set") && cursor.take_name() && cursor.take("=");
}

std::optional<Fault> refuse_dump(std::string_view start) {
  return is_mysqldump(start) ? std::optional(kMysqldump) : std::nullopt;
}

std::optional<Fault> refuse_statement(const sql::Statement& statement) {
  sql::Cursor cursor(statement.tokens);
  // The last token of an open statement may be the half of a word.
  if (cursor.at_end() || (!statement.is_closed && statement.tokens.size() < 4)) return std::nullopt;
  if (statement.is_client_command) {
    const bool is_known = cursor.take_any({"connect", "c", "restrict", "unrestrict", "encoding", "set"});
    return is_known ? std::nullopt : std::optional(kUnknownStatement);
  }
  if (cursor.take_any({"insert", "replace", "pragma"})) return kInserts;
  if (cursor.take("select")) return refuse_select(cursor, statement.is_closed);
  if (cursor.take({"alter", "large", "object"})) return kLargeObjects;
  const bool defines =
      cursor.take_any({"set", "reset", "create", "alter", "drop", "comment", "grant", "revoke", "security",
                       "refresh", "begin", "start", "commit", "end", "analyze", "vacuum", "truncate"}) ||
      cursor.take({"update", "pg_catalog", "."});
  return defines && !has_rows_inside(statement) ? std::nullopt : std::optional(kUnknownStatement);
}

}  // namespace maskfile::sets
