#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// Sets the table's locale, unless it has one, and the order in which it writes day and month.
void guess_locale(const std::vector<FieldDraft>& fields, TableFacts& table);

}  // namespace maskfile::init
