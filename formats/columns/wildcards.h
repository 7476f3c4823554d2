#pragma once

#include <map>
#include <vector>

#include "formats/columns/column_map.h"

namespace maskfile {

// A name in `mask` or `keep` that holds a `*` and that no column really bears.
struct Wildcard {
  const FieldRef* field;
  TargetId target;  // kNoTarget in `keep`
};

// By position, the wildcards that have the best claim to each column: one, unless two of `mask` tie. The
// narrower of two wins, as `diag_type_*` does over `diag_*`; where neither is narrower, `mask` wins.
std::map<size_t, std::vector<Wildcard>> assign_wildcards(const std::vector<Wildcard>& wildcards,
                                                         const ColumnNames& names);

}  // namespace maskfile
