#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// Finds fields that are a sum, a difference or a product of others, where one of them is a masked amount.
// Such a field is computed, so that the record still balances and the kept figures do not give the masked one
// away.
void keep_sums_true(std::vector<FieldDraft>& fields, const TableFacts& table);

}  // namespace maskfile::init
