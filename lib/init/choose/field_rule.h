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

// Noise that stays within the bounds, unless many values lie outside them.
Proposal bounded_noise(std::string reason, const char* percent, const char* min, const char* max);
// The letters that all the values start with, if a digit or a sign follows them: `CUST` in `CUST-0042`.
std::string_view common_prefix(const Profile& profile);

}  // namespace maskfile::init
