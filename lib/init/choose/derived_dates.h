#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// Computes ages and the parts of a birth date from the masked date, and shifts other dates that repeat it or
// lie so near it, or another shifted date, that they would pass it.
void follow_birth_dates(std::vector<FieldDraft>& fields, const TableFacts& table);

}  // namespace maskfile::init
