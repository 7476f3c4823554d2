#pragma once

#include "verify/judge/verdicts.h"

namespace maskfile::verify {

// Gives verdicts and counts their names, applies `accept`, and puts all in an order that every run agrees on.
Findings sum_up(const SearchState& state, const std::vector<Verdict>& verdicts);

}  // namespace maskfile::verify
