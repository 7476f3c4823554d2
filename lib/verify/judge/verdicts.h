#pragma once

#include <vector>

#include "verify/findings.h"
#include "verify/judge/match_counts.h"

namespace maskfile::verify {

inline constexpr PlaceId kNoPlace = UINT32_MAX;

// What was decided about some sightings. There may be several for one pair of fields.
struct Verdict {
  Finding::Kind kind;
  PlaceId place = kNoPlace;  // none: the source's own field
  SourceId source = kNoSource;
  std::string_view identifiers;  // such as "email addresses"
  Sightings seen;
  bool is_chance = false;
};

// Tells leaks from coincidences.
std::vector<Verdict> judge(const SearchState& state, const Matches& matches);

}  // namespace maskfile::verify
