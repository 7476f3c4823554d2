#pragma once

#include "sql/schema.h"

namespace maskfile::sql {

// Narrows the table's columns by the condition of a CHECK. What it cannot express goes into Table::checks.
void read_check(Cursor condition, Table& table, uint64_t line);

// The table's columns that an expression names, each once.
ColumnNames columns_named(Cursor expression, const Table& table);

}  // namespace maskfile::sql
