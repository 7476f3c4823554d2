#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// A field that repeats a masked one or derives from it would give the original away, so it is made to follow:
// copies, ages, parts of a birth date, initials, whole names, and texts that hold a name.
void follow_masked_fields(std::vector<FieldDraft>& fields, const TableFacts& table);

}  // namespace maskfile::init
