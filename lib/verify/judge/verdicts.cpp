// In a large file some values are equal by chance, and how many depends on how the values are spread, which
// no formula knows. So the files themselves give the measure:
//
// - A match with the same record is held against the matches with all other records. If Will's own notes say
//   `will` no more often than anyone's do, that tells nothing.
// - A number that is another record's original is held against its near misses. For each match by chance,
// about
//   999 numbers differ from an original in their last three digits alone.
// - A word has no near misses. It is judged by how it is used, and by what its field is for.
#include "verify/judge/verdicts.h"

#include <algorithm>
#include <cmath>

#include "verify/judge/chance.h"

namespace maskfile::verify {
namespace {

using Kind = Finding::Kind;

double real(uint64_t count) {
  return static_cast<double>(count);
}

bool is_personal_number(FieldKind kind) {
  return kind == FieldKind::kSsn || kind == FieldKind::kNhsNumber || kind == FieldKind::kNpi ||
         kind == FieldKind::kPhone || kind == FieldKind::kCard || kind == FieldKind::kIban;
}

class MatchJudge {
 public:
  MatchJudge(const SearchState& state, const Comparison& comparison, const MatchCounts& counts)
      : comparison_(comparison),
        counts_(counts),
        place_(state.places[comparison.place]),
        source_(state.sources[comparison.source]),
        source_records_(state.tables[source_.table].original_records[source_.layout]),
        place_records_(place_.layout != kNoLayout ? state.tables[place_.table].masked_records[place_.layout]
                                                  : 0),
        form_{comparison.form} {}

  double expected_own() const {
    // Too few records show no pairs, and yet a Baker may be a baker.
    constexpr double kLeastForOrdinaryWords = 0.02;
    constexpr uint64_t kFewestForOrdinaryWords = 10;
    if (counts_.own.count == 0 && (place_.table != source_.table || place_.layout != source_.layout))
      return 0;
    const double near =
        comparison_.neighbourhood != 0 ? real(counts_.near_pairs) / comparison_.neighbourhood : 0;
    const double expected =
        std::max(real(counts_.equal_pairs), near) / real(std::max<uint64_t>(source_records_, 2) - 1);
    const bool is_ordinary =
        (comparison_.sort == Sort::kEverydayWords &&
         (comparison_.form == kSmallLetters || place_.lists_things() ||
          source_records_ >= kFewestForOrdinaryWords)) ||
        (comparison_.sort == Sort::kLoneWord && source_.holds_names && is_town(place_.kind));
    return expected + (is_ordinary ? kLeastForOrdinaryWords : 0);
  }

  double expected_other() const {
    // Numbers are not spread quite evenly even within a thousand.
    constexpr double kMargin = 1.25;
    if (comparison_.neighbourhood == 0 || counts_.neighbours == 0) return 0;
    return kMargin * real(counts_.neighbours + counts_.different) / comparison_.neighbourhood;
  }

  bool own_is_leak(double limit) const {
    const uint64_t own = counts_.own.count;
    const uint64_t values = source_.counts.values;
    const bool is_copy = 20 * own >= 19 * values;
    // New York is a town and a state, and Georgia a state and a name.
    if (place_.lists_regions() && comparison_.sort < Sort::kTitledName &&
        (source_.holds_names || source_.holds_towns) && source_.kind != place_.kind) {
      return is_copy && counts_.different_own >= 10;
    }
    const double expected = expected_own();
    // In one person's file, all records match all others.
    const bool is_telling = counts_.own_that_count_anywhere.count == own &&
                            (source_.holds_names || comparison_.sort >= Sort::kCode);
    if (own >= 2 && 2 * own >= values && is_telling) return true;
    if (own >= 20 && is_copy && 4 * expected <= 3 * real(own)) return true;
    // One pair of values may recur in many records, so those count for less than different values do.
    return chance_of_at_least(counts_.different_own, expected) <= limit ||
           (counts_.different_own >= 3 && chance_of_at_least(own, 3 * expected) <= limit);
  }

  bool others_are_leak(uint64_t matches, double limit) const {
    switch (comparison_.sort) {
      case Sort::kEverydayWords:
        return false;
      case Sort::kTitledName:
        return !place_.lists_things() || is_copied_column(matches);
      case Sort::kLoneWord:
      case Sort::kWords:
        return !(place_.lists_things() && (comparison_.sort == Sort::kLoneWord || source_.holds_names)) ||
               is_copied_column(matches);
      default:
        return numbers_are_leak(matches, limit);
    }
  }

 private:
  // Things recur, and people do not.
  bool is_copied_column(uint64_t matches) const {
    constexpr uint64_t kFewestDifferent = 20;
    const uint64_t values = place_.counts.values;
    return !is_town(place_.kind) && place_.kind != FieldKind::kStreet && place_.kind != FieldKind::kCompany &&
           counts_.different >= kFewestDifferent && 3 * matches >= values &&
           4 * counts_.different >= std::min(values, source_.counts.values);
  }

  bool numbers_are_leak(uint64_t matches, double limit) const {
    const bool is_sequence = 2 * counts_.in_sequence >= counts_.different;
    if (is_sequence && is_another_sequence(matches)) return false;
    if (chance_of_at_least(counts_.different, expected_other()) <= limit) return true;
    if (comparison_.sort == Sort::kCode) return is_sequence;
    // Near misses cannot speak where originals lie side by side, or where there are only a few numbers. Then
    // it tells that nearly every number of this length and spelling is an original.
    const uint64_t numbers = place_.counts.numbers_of(form_);
    if (form_.is_spelt_like_identifier()) return 2 * matches >= numbers;
    const double density = real(source_.counts.values) / std::pow(10.0, form_.digits());
    const bool has_odd_ones = 10 * matches < 9 * numbers;
    return !has_odd_ones &&
           (is_sequence ? std::pow(density, real(counts_.different)) <= limit
                        : chance_of_at_least(counts_.different, 1.5 * density * real(numbers)) <= limit &&
                              counts_.neighbours < 20 * counts_.different);
  }

  // Order numbers may run through the same range as customer numbers. A field that refers to the source is
  // known by its name, or by its repeats.
  bool is_another_sequence(uint64_t matches) const {
    if (is_personal_number(source_.kind) || !form_.is_bare()) return false;
    if (is_same_name(source_.name, place_.label) && source_.name.size() > 2) return false;
    if (place_.kind == FieldKind::kThingKey || place_.kind == FieldKind::kMeasure) return true;
    const bool is_prose = place_.kind == FieldKind::kNotes || place_.kind == FieldKind::kDescription;
    const uint64_t numbers = comparison_.sort == Sort::kNumber ? place_.counts.numbers_of(form_) : matches;
    return !is_prose && 10 * counts_.different >= 9 * matches && 2 * numbers >= place_records_ &&
           place_records_ > 2 && (comparison_.sort == Sort::kNumber || place_.kind == FieldKind::kPlain);
  }

  const Comparison& comparison_;
  const MatchCounts& counts_;
  const Place& place_;
  const Source& source_;
  const uint64_t source_records_;
  const uint64_t place_records_;
  const NumberForm form_;
};

double expected_unchanged(const SourceCounts& counts) {
  return real(counts.chance_of_unchanged) / SourceCounts::kCertain + 2 * real(counts.changed_unexpectedly);
}

// A rule that may choose the original does so as often under one key as under another.
bool unchanged_are_leak(const Source& source, double limit) {
  constexpr size_t kFewestWhereRepeatsHappen = 12;
  const SourceCounts& counts = source.counts;
  const size_t sampled = counts.unexpected_values.size();
  if (source.traits.may_repeat || 1000 * counts.changed_unexpectedly > counts.written)
    return sampled >= kFewestWhereRepeatsHappen && counts.unexpected.count > 4 * counts.changed_unexpectedly;
  const uint64_t different = sampled < HashSample::kMost ? sampled : counts.unexpected.count;
  return chance_of_at_least(different, expected_unchanged(counts)) <= limit;
}

// Are the field's values the originals of other records, far more than masking makes them so?
bool is_reordered(const Source& source) {
  constexpr size_t kFewestOfOrdinaryValues = 12;
  const SourceCounts& counts = source.counts;
  const size_t shared = counts.results.shared_with(counts.originals);
  const size_t expected = counts.expected_results.shared_with(counts.originals);
  const size_t fewest = 2 * counts.distinctive >= counts.values ? 1 : kFewestOfOrdinaryValues;
  if (shared >= fewest + 3 * expected && 4 * shared >= counts.results.size()) return true;

  // Fewer will do if the field has all its originals and nothing else. More are needed where the rule has few
  // results to choose from: for short values, or from a list that may be short.
  const bool has_few_results = 2 * counts.short_values > counts.values ||
                               (source.traits.may_repeat && !source.holds_names && !source.holds_towns);
  return shared == counts.results.size() &&
         shared + counts.unexpected_values.size() >= counts.originals.size() &&
         (has_few_results ? shared >= 5 && expected == 0 : shared >= 2 + 2 * expected);
}

void judge_sources(const SearchState& state, double limit, std::vector<Verdict>& verdicts) {
  for (SourceId id = 0; id < state.sources.size(); ++id) {
    const Source& source = state.sources[id];
    const SourceCounts& counts = source.counts;
    verdicts.push_back({.kind = Kind::kUnchanged,
                        .source = id,
                        .seen = counts.unexpected,
                        .is_chance = !unchanged_are_leak(source, limit)});
    verdicts.push_back({.kind = Kind::kKeptInvalid, .source = id, .seen = counts.kept_invalid});
    if (source.traits.keyed && counts.unchanged_without_result.count == counts.without_result)
      verdicts.push_back({.kind = Kind::kUnchanged, .source = id, .seen = counts.unchanged_without_result});
    if (!is_reordered(source)) continue;
    const uint64_t estimate = (counts.written - counts.unchanged) *
                              counts.results.shared_with(counts.originals) / counts.results.size();
    verdicts.push_back({.kind = Kind::kReordered, .source = id, .seen = {estimate}});
  }
}

void judge_identifiers(const SearchState& state, std::vector<Verdict>& verdicts) {
  for (PlaceId id = 0; id < state.places.size(); ++id) {
    const IdentifierCounts& counts = state.places[id].counts.identifiers;
    const auto add = [&](std::string_view what, const Sightings& seen) {
      if (seen.count != 0)
        verdicts.push_back({.kind = Kind::kIdentifiers, .place = id, .identifiers = what, .seen = seen});
    };
    for (size_t number = 0; number < IdentifierCounts::kKinds; ++number) {
      const auto kind = static_cast<FindKind>(number);
      add(plural_of(kind), counts.convincing(kind));
    }
    add("national ids", counts.national_ids.convincing());
  }
}

}  // namespace

std::vector<Verdict> judge(const SearchState& state, const Matches& matches) {
  std::vector<double> expected;
  expected.reserve(state.sources.size() + 2 * matches.size());
  for (const Source& source : state.sources) expected.push_back(expected_unchanged(source.counts));
  for (const auto& [comparison, counts] : matches) {
    const MatchJudge judge(state, comparison, counts);
    expected.push_back(judge.expected_own());
    expected.push_back(judge.expected_other());
  }
  const double limit = limit_for_finds(expected);

  std::vector<Verdict> verdicts;
  for (const auto& [comparison, counts] : matches) {
    const MatchJudge judge(state, comparison, counts);
    const auto add = [&, place = comparison.place, source = comparison.source](
                         Kind kind, const Sightings& seen, bool is_leak) {
      if (seen.count != 0)
        verdicts.push_back(
            {.kind = kind, .place = place, .source = source, .seen = seen, .is_chance = !is_leak});
    };
    // A match with the same record that is no more than chance is still a match with some record.
    const uint64_t anywhere = counts.other.count + counts.own_that_count_anywhere.count;
    const bool leaks_anywhere = anywhere != 0 && judge.others_are_leak(anywhere, limit);
    const bool leaks_own = counts.own.count != 0 && judge.own_is_leak(limit);
    add(Kind::kOwnRecord, counts.own,
        leaks_own || (leaks_anywhere && counts.own_that_count_anywhere.count != 0));
    add(Kind::kOtherRecord, counts.other, leaks_anywhere);
  }
  judge_sources(state, limit, verdicts);
  judge_identifiers(state, verdicts);
  std::erase_if(verdicts, [](const Verdict& verdict) { return verdict.seen.count == 0; });
  return verdicts;
}

}  // namespace maskfile::verify
