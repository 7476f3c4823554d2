#pragma once

#include "init/sets/source_table.h"

namespace maskfile::init {

// What the schema and the keys say of each of the table's columns, for drafting it.
std::vector<Column> hints_for(const SourceTable& table);

// Changes the rules that would give values that the schema refuses, and warns where that cannot be ruled out.
void respect_constraints(SourceSet& set, SourceTable& table);

}  // namespace maskfile::init
