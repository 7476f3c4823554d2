#include "verify/findings.h"

#include <algorithm>

namespace maskfile::verify {

bool Findings::is_clean() const {
  return mismatches.empty() && std::ranges::none_of(finds, &Finding::fails);
}

uint64_t Findings::matches_by_chance() const {
  uint64_t sum = 0;
  for (const Finding& matches : by_chance) sum += matches.count;
  return sum;
}

}  // namespace maskfile::verify
