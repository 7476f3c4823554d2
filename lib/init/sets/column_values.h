#pragma once

#include "init/sets/source_table.h"

namespace maskfile::init {

// Reads the table's first rows by its draft, and fills in what their values are like.
void study_values(SourceTable& table, const Limits& limits);

// The share of a column's distinct values that a unique column holds too; 0 if it has none.
double share_found_in(const ColumnValues& column, const ColumnValues& unique);

}  // namespace maskfile::init
