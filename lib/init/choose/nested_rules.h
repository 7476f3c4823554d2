#pragma once

#include <optional>

#include "init/choose/table.h"

// Values that have a structure of their own, which must survive. Their parts are judged like fields.
namespace maskfile::init {

// For lists, and for values with a fixed part such as `USER#` or `Patient/`. Nothing if the field has
// neither.
std::optional<Proposal> rule_for_parts(const FieldDraft& field, const TableFacts& table);

// For JSON, arrays and markup.
Proposal rule_for_document(const FieldDraft& field, const TableFacts& table);

}  // namespace maskfile::init
