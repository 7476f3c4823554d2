#pragma once

#include "init/choose/table.h"

namespace maskfile::init {

// For a field of no kind that is worth masking. It is kept only if its name or its values show it to be
// harmless.
Proposal rule_for_unexplained(const FieldDraft& field, const TableFacts& table);

// For notes and descriptions.
Proposal rule_for_text(const FieldDraft& field, const TableFacts& table);

}  // namespace maskfile::init
