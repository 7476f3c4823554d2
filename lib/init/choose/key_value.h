#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// Where one field names what the next one holds, as `meta_key` does for `meta_value`, gives the latter a rule
// for each key.
void mask_by_keys(std::vector<FieldDraft>& fields, const TableFacts& table);

}  // namespace maskfile::init
