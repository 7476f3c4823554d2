#pragma once

#include "verify/findings.h"
#include "verify/search/search_state.h"

namespace maskfile::verify {

// Counts the groups of records that agree in the quasi-identifiers, in about `memory` bytes.
Risk count_groups(const SearchState& state, uint64_t memory, size_t threads);

}  // namespace maskfile::verify
