#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// The field that tells whose record this is, among those that `field` stands beside. It is never empty. Null
// if there is none.
const FieldDraft* person_key_for(const FieldDraft& field, const std::vector<FieldDraft>& fields,
                                 const TableFacts& table);

// Moves a person's dates together, gives names their sex, and lets free text seek the record's own values.
void make_person_agree(std::vector<FieldDraft>& fields, const TableFacts& table);

}  // namespace maskfile::init
