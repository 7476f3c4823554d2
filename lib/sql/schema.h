#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sql/cursor.h"

// What a database's DDL says of its tables, as far as masked data must agree with it to load.
namespace maskfile::sql {

enum class TypeClass : uint8_t {
  kOther,  // a type with a syntax of its own, such as a range
  kArray,
  kSearchVector,
  kText,
  kInteger,
  kDecimal,
  kDate,
  kTimestamp,
  kTime,  // or an interval
  kBoolean,
  kUuid,
  kInet,
  kJson,
  kBinary,
  kEnum,  // or a column that a CHECK holds to a list
};

// The values that a column takes. The bounds are decimal numbers, and inclusive.
struct Domain {
  TypeClass type = TypeClass::kOther;
  size_t max_length = 0;  // in characters; 0 for any
  int scale = -1;         // digits after the point, if the type fixes them
  std::optional<std::string> min;
  std::optional<std::string> max;
  bool not_null = false;
  std::string_view stand_in;  // for some types of kOther, a value that loads and says nothing

  void raise_min(const std::string& bound);
  void lower_max(const std::string& bound);
};

struct Column {
  std::string name;
  Domain domain;
  std::optional<Name> sequence;  // that gives its new values
};

using ColumnNames = std::vector<std::string>;

struct ForeignKey {
  ColumnNames columns;
  Name parent;
  ColumnNames parent_columns;  // empty: its primary key
};

// A condition that the reader could not turn into bounds.
struct OpaqueCheck {
  uint64_t line = 0;
  ColumnNames columns;
  bool orders_columns = false;  // it only compares one with another, as in `ends >= starts`
};

struct Table {
  Name name;
  std::vector<Column> columns;
  ColumnNames key;
  std::vector<ColumnNames> uniques;
  std::vector<ForeignKey> foreign_keys;
  std::vector<OpaqueCheck> checks;
  ColumnNames partitioned_by;
  std::optional<Name> partition_of;

  // The exact name if there is one, else one that differs in case.
  const Column* find(std::string_view column) const;
  Column* find(std::string_view column);
};

struct Unread {
  uint64_t line = 0;
  std::string what;  // printable, and without any value
};

struct Schema {
  Flavour flavour = Flavour::kPostgres;
  std::vector<Table> tables;
  std::map<std::string, Domain> types;  // enums and domains, by their bare names in lower case
  std::vector<Unread> unread;

  // As in Table. A name without a schema also finds a table that has one.
  const Table* find(const Name& name) const;
  Table* find(const Name& name);

  // Takes in one statement, which starts on `line`. Those that say nothing of tables are passed over.
  void learn(const Statement& statement, uint64_t line);
};

Flavour flavour_of(std::string_view text);

// Reads the DDL of PostgreSQL, MySQL or SQLite. It never fails: see Schema::unread.
Schema read_schema(std::string_view text);

}  // namespace maskfile::sql
