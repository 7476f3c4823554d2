#pragma once

#include <compare>
#include <cstdint>
#include <map>

#include "verify/search/search_state.h"

namespace maskfile::verify {

// Phrases of one sort in one place, held against the originals of one source.
struct Comparison {
  PlaceId place = 0;
  SourceId source = 0;
  Sort sort = Sort::kLoneWord;
  uint32_t form = 0;  // a NumberForm
  // How many values share a stem, in effect; 0 for phrases that have no neighbours.
  uint32_t neighbourhood = 0;
  bool is_date = false;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the 0 that the comparison implies.
  auto operator<=>(const Comparison&) const = default;
};

struct MatchCounts {
  Sightings own;  // matches with the same record
  uint64_t different_own = 0;
  Sightings other;  // with another record, of originals that count there
  // These four are over different phrases that count in any record, the same record included.
  uint64_t different = 0;
  uint64_t in_sequence = 0;  // the original has two others beside it at equal steps
  uint64_t neighbours = 0;   // originals that share a phrase's stem, whether or not it matched
  Sightings own_that_count_anywhere;
  // Every phrase against every other record: how many pairs are equal, and how many at least share a stem.
  uint64_t equal_pairs = 0;
  uint64_t near_pairs = 0;

  void add(const MatchCounts& more);
};

using Matches = std::map<Comparison, MatchCounts>;

// Joins the candidates with the originals, a range of hashes at a time, in about `memory` bytes.
Matches count_matches(SearchState& state, uint64_t memory, size_t threads);

}  // namespace maskfile::verify
