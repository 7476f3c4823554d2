#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// Makes the town, postcode and coordinates of each address those of one real place, if the locale has such
// places.
void make_addresses_agree(std::vector<FieldDraft>& fields, const TableFacts& table);

}  // namespace maskfile::init
