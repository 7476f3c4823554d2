#pragma once

#include <vector>

#include "init/choose/table.h"

namespace maskfile::init {

// Sets each field's kind, and the reason and sureness of its proposal, and finds whether the table is about
// people. A field that is of no kind worth masking gets kUnknown, or the harmless kind that its name gives.
void judge_kinds(std::vector<FieldDraft>& fields, TableFacts& table);

}  // namespace maskfile::init
