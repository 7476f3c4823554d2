#pragma once

#include <string>

#include "init/choose/table.h"

namespace maskfile::init {

// The rule for a field whose kind has been judged, with no regard to the rules of other fields.
Proposal propose_rule(const FieldDraft& field, const TableFacts& table);

// A one-to-one rule that keeps the values' shape: whole numbers, hex, a common prefix, the script.
Proposal scramble(const FieldDraft& field, std::string reason);
Proposal shift_dates(const FieldDraft& field, const TableFacts& table, std::string reason);
Proposal search_text(std::string_view reason);

}  // namespace maskfile::init
