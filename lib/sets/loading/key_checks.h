#pragma once

#include "sets/loading/references.h"

// What must hold of the compiled tables, or the masked set would not load or would join wrongly.
namespace maskfile::sets {

// Distinct keys stay distinct.
void check_key(const TableText& table, const FieldList& key, Mistakes& mistakes);
// Equal values at both ends stay equal.
void check_reference(const std::vector<TableText>& tables, const StatedReference& stated, Mistakes& mistakes);

}  // namespace maskfile::sets
