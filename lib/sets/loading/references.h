#pragma once

#include <vector>

#include "sets/loading/table_text.h"

namespace maskfile::sets {

// A reference with the place where it is stated.
struct StatedReference {
  Reference reference;
  const Json* where = nullptr;
};

// Reads every table's `references`. `keys` is by table. Fields that refer to the parts of one composite key
// become one reference.
std::vector<StatedReference> read_references(std::vector<TableText>& tables,
                                             const std::vector<FieldList>& keys, Mistakes& mistakes);

// Lists each field that refers to another, unless its table names it, with the other's rule.
void hand_down_rules(std::vector<TableText>& tables, const std::vector<FieldList>& keys,
                     const std::vector<StatedReference>& references, Mistakes& mistakes);

}  // namespace maskfile::sets
