// Within a range of hashes, equal candidates are folded into one, and so are the originals that share a stem
// with any of them. Both lists are sorted, which brings each stem's phrases together with its originals.
#include "verify/judge/match_counts.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "verify/storage/folded_list.h"

namespace maskfile::verify {
namespace {

struct SeenPhrase {
  Candidate candidate;
  Sightings seen;

  // Equal but for the record that they stand in.
  auto phrase_key() const {
    return std::tuple(candidate.hash, uint32_t{candidate.place}, uint32_t{candidate.sort},
                      uint32_t{candidate.form}, uint32_t{candidate.flags});
  }
  auto key() const { return std::pair(phrase_key(), uint32_t{candidate.own_source}); }
  void add(const SeenPhrase& same) { seen.add(same.seen); }
};

struct HeldOriginal {
  uint64_t hash;
  SourceId source;
  uint32_t flags;
  uint64_t count;

  auto key() const { return std::tuple(stem_of(hash), source, ending_of(hash)); }
  void add(const HeldOriginal& same) {
    flags |= same.flags;
    count += same.count;
  }
};

// The originals of one source that share a stem, by their endings.
class Neighbours {
 public:
  explicit Neighbours(std::span<const HeldOriginal> originals) : originals_(originals) {
    for (const HeldOriginal& original : originals) {
      values += original.count;
      flags |= original.flags;
    }
  }

  size_t size() const { return originals_.size(); }
  const HeldOriginal* find(uint64_t hash) const {
    const auto found = std::ranges::lower_bound(originals_, hash, {}, &HeldOriginal::hash);
    return found != originals_.end() && found->hash == hash ? &*found : nullptr;
  }
  bool is_in_sequence(uint64_t hash) const {
    const auto has_run = [&](uint64_t step) {
      const bool has_next = find(hash + step) != nullptr;
      return find(hash - step) != nullptr ? has_next || find(hash - 2 * step) != nullptr
                                          : has_next && find(hash + 2 * step) != nullptr;
    };
    return has_run(1) || has_run(10) ||
           (size() == 2 && (find(hash + 1) != nullptr || find(hash - 1) != nullptr));
  }

  uint64_t values = 0;
  uint32_t flags = 0;

 private:
  std::span<const HeldOriginal> originals_;
};

template <class Item, class Key>
std::span<const Item> take_alike(std::span<const Item>& items, const Key& key) {
  size_t size = 1;
  while (size < items.size() && key(items[size]) == key(items[0])) ++size;
  return std::exchange(items, items.subspan(size)).first(size);
}

class RangeJoin {
 public:
  RangeJoin(SearchState& state, uint64_t memory)
      : state_(state), phrases_(memory * 2 / 3), originals_(memory / 3) {}

  bool run(HashRange range, bool must_finish) {
    if (!collect_phrases(range, must_finish)) return false;
    if (phrases_.all().empty()) return true;
    if (!collect_originals(range, must_finish)) return false;

    const auto stem_of_phrase = [](const SeenPhrase& phrase) { return stem_of(phrase.candidate.hash); };
    std::span<const SeenPhrase> phrases = phrases_.all();
    std::span<const SeenPhrase> with_stem;
    for (std::span<const HeldOriginal> rest = originals_.all(); !rest.empty();) {
      const auto originals =
          take_alike(rest, [](const HeldOriginal& one) { return std::pair(stem_of(one.hash), one.source); });
      const uint64_t stem = stem_of(originals[0].hash);
      while (!phrases.empty() && stem_of_phrase(phrases[0]) <= stem)
        with_stem = take_alike(phrases, stem_of_phrase);
      if (with_stem.empty() || stem_of_phrase(with_stem[0]) != stem) continue;
      const Neighbours neighbours(originals);
      for (std::span<const SeenPhrase> left = with_stem; !left.empty();)
        count(take_alike(left, std::mem_fn(&SeenPhrase::phrase_key)), originals[0].source, neighbours);
    }
    return true;
  }

  Matches matches;

 private:
  bool collect_phrases(HashRange range, bool must_finish) {
    phrases_.clear();
    const bool fits = state_.candidates.for_each(range, [&](const Candidate& candidate) {
      SeenPhrase phrase{candidate};
      phrase.seen.add(candidate.location);
      return phrases_.add(phrase) || must_finish;
    });
    if (fits) phrases_.fold();
    return fits;
  }

  // A bit for each stem spares sorting the many originals that no phrase comes near.
  bool collect_originals(HashRange range, bool must_finish) {
    const size_t last_bit = std::bit_ceil(16 * phrases_.all().size()) - 1;
    wanted_.assign(last_bit + 1, false);
    for (const SeenPhrase& phrase : phrases_.all()) wanted_[stem_of(phrase.candidate.hash) & last_bit] = true;
    originals_.clear();
    const bool fits = state_.index.originals().for_each(range, [&](const Original& original) {
      return !wanted_[stem_of(original.hash) & last_bit] ||
             originals_.add({original.hash, original.source, original.flags, 1}) || must_finish;
    });
    if (fits) originals_.fold();
    return fits;
  }

  // A text that makes up a tenth of its field, as a large town does, points to no one.
  bool is_common(const HeldOriginal& original, Sort sort) const {
    constexpr uint64_t kFewest = 20;
    return sort < Sort::kTitledName && original.count >= kFewest &&
           10 * original.count >= state_.sources[original.source].counts.values;
  }

  static uint32_t neighbourhood_of(const Candidate& candidate, bool is_date) {
    constexpr uint32_t kThreeDigits = 1000;
    constexpr uint32_t kTwoHexDigitsOrDates = 250;
    if (static_cast<Sort>(candidate.sort) < Sort::kCode) return 0;
    return (candidate.flags & Candidate::kEndsInDigits) != 0 && !is_date ? kThreeDigits
                                                                         : kTwoHexDigitsOrDates;
  }

  // `same` is one phrase in one place, once for each source whose own record it matched.
  void count(std::span<const SeenPhrase> same, SourceId source, const Neighbours& neighbours) {
    const Candidate& candidate = same[0].candidate;
    const auto sort = static_cast<Sort>(candidate.sort);
    const HeldOriginal* original = neighbours.find(candidate.hash);
    if (original != nullptr && (candidate.flags & Candidate::kSpaced) != 0 &&
        (original->flags & Original::kSpaced) == 0)
      return;
    const bool is_date = (neighbours.flags & Original::kDate) != 0;
    MatchCounts& counts = matches[{candidate.place, source, sort, candidate.form,
                                   neighbourhood_of(candidate, is_date), is_date}];
    const bool counts_anywhere =
        (candidate.flags & Candidate::kOwnRecordOnly) == 0 &&
        ((original != nullptr ? original->flags : neighbours.flags) & Original::kEverywhere) != 0 &&
        (original == nullptr || !is_common(*original, sort));
    bool has_matched = false;
    for (const SeenPhrase& phrase : same) {
      const SourceId own_source = phrase.candidate.own_source;
      const uint64_t itself = own_source == source ? 1 : 0;
      counts.near_pairs += phrase.seen.count * (neighbours.values - itself);
      if (original == nullptr) continue;
      counts.equal_pairs += phrase.seen.count * (original->count - itself);
      if (own_source == source) {
        counts.own.add(phrase.seen);
        ++counts.different_own;
      }
      if (!counts_anywhere || (own_source != source && own_source != kNoSource)) continue;
      (own_source == source ? counts.own_that_count_anywhere : counts.other).add(phrase.seen);
      has_matched = true;
    }
    if (counts_anywhere) counts.neighbours += neighbours.size() - (original != nullptr ? 1 : 0);
    if (!has_matched) return;
    ++counts.different;
    if ((candidate.flags & Candidate::kEndsInDigits) != 0 && neighbours.is_in_sequence(candidate.hash))
      ++counts.in_sequence;
  }

  SearchState& state_;
  FoldedList<SeenPhrase> phrases_;
  FoldedList<HeldOriginal> originals_;
  std::vector<bool> wanted_;
};

}  // namespace

void MatchCounts::add(const MatchCounts& more) {
  own.add(more.own);
  different_own += more.different_own;
  other.add(more.other);
  different += more.different;
  in_sequence += more.in_sequence;
  neighbours += more.neighbours;
  own_that_count_anywhere.add(more.own_that_count_anywhere);
  equal_pairs += more.equal_pairs;
  near_pairs += more.near_pairs;
}

Matches count_matches(SearchState& state, uint64_t memory, size_t threads) {
  std::vector<RangeJoin> joins(threads, RangeJoin(state, memory / threads));
  for_each_hash_range(threads, [&](size_t thread, HashRange range, bool must_finish) {
    return joins[thread].run(range, must_finish);
  });
  Matches all = std::move(joins[0].matches);
  for (size_t thread = 1; thread < threads; ++thread) {
    for (const auto& [comparison, counts] : joins[thread].matches) all[comparison].add(counts);
  }
  return all;
}

}  // namespace maskfile::verify
