// Among a million numbers, some equal others by chance. So matches of numbers and dates are counted apart, by
// length, beside how many such numbers were tried, and are believed only if chance does not explain them.
#include "verify/leak_search.h"

#include <algorithm>
#include <cmath>

#include "formats/columns/values.h"
#include "recognise/field_name.h"

namespace maskfile::verify {
namespace {

constexpr size_t kMostLines = 3;

bool chance_explains(uint64_t count, double expected) {
  return expected >= 0.1 && static_cast<double>(count) <= expected + 4 * std::sqrt(expected) + 1;
}

uint64_t hash_of(const OwnSecret& secret) {
  return secret.hash;
}

}  // namespace

bool LeftoverSearch::see(const SeenRecord& record) {
  line_ = record.line;
  arena_.clear();
  const auto is_empty = [](const SeenField& field) { return field.field.value.empty(); };
  if (std::ranges::all_of(record.fields, is_empty)) {
    own_by_hash_.clear();
    const std::string& comment = plan_.file.comment;
    const bool is_text = record.state == RecordState::kLive
                             ? record.fields.empty()
                             : !comment.empty() && record.text.starts_with(comment);
    if (is_text) search_kept(place_of(record.layout, ""), ValueCodec::decode(record.text, arena_));
    return true;
  }
  ++records_;
  secrets_.take_own(own_);
  own_by_hash_ = own_;
  std::ranges::sort(own_by_hash_, {}, hash_of);
  next_masked_ = 0;
  lets_through_ = std::ranges::any_of(
      own_, [](const OwnSecret& own) { return (own.uses & OwnSecret::kInMaskedText) != 0; });

  for (const SeenField& field : record.fields) {
    if (field.field.value.empty() || field.fate == SeenField::Fate::kTotal) continue;
    Place& place = place_of(record.layout, std::string(field.field.label));
    secrets_.is_kept(field) ? search_kept(place, field.field.value) : search_masked(place, field);
  }
  return true;
}

LeftoverSearch::Place& LeftoverSearch::place_of(LayoutId layout, const std::string& field) {
  constexpr size_t kMostPlaces = 20'000;
  std::map<std::string, Place>& places = places_[layout];
  if (places.size() >= kMostPlaces && !places.contains(field)) return places[""];
  const auto [entry, is_new] = places.try_emplace(field);
  if (is_new) entry->second.meaning = kind_of_path(field);
  return entry->second;
}

size_t LeftoverSearch::chance_of(const Phrase& phrase) {
  return phrase.is_number() && phrase.digits > kCoincidence && phrase.digits < kChances ? phrase.digits
                                                                                        : kNoChance;
}

void LeftoverSearch::search_kept(Place& place, std::string_view text) {
  words_.assign(text);
  ++place.tries[kCoincidence];
  for_each_phrase(words_, secrets_, [&](const Phrase& phrase, size_t first) {
    if (phrase.size() < 3) return;
    ++place.tries[chance_of(phrase)];
    const OwnSecret* own = find_own(phrase.hash, OwnSecret::kInKeptText);
    const Source* source = own != nullptr ? &secrets_.sources()[own->source] : secrets_.find(phrase);
    if (source == nullptr) return;
    bool may_coincide = own != nullptr && (own->uses & OwnSecret::kIsDate) != 0;
    if (phrase.words == 1 && phrase.digits == 0) {
      // Streets, towns and states are named after people.
      if (first + 1 < words_.size() && is_street_type(words_.word(first + 1))) return;
      if (may_look_like_names(place.meaning) && (own == nullptr || source->holds_people)) return;
      if (is_town(place.meaning) && own == nullptr) return;
      may_coincide = is_town(place.meaning);
    }
    note(place, own != nullptr ? Leftover::Kind::kOwnRecord : Leftover::Kind::kOtherRecord,
         source - secrets_.sources().data(), may_coincide ? kCoincidence : chance_of(phrase));
  });
}

void LeftoverSearch::search_masked(Place& place, const SeenField& field) {
  words_.assign(field.field.value);
  const auto own = std::find_if(own_.begin() + next_masked_, own_.end(), [&](const OwnSecret& secret) {
    return (secret.uses & OwnSecret::kIsMaskedValue) != 0 && secret.source == field.target;
  });
  if (own != own_.end()) {
    next_masked_ = own - own_.begin() + 1;
    const Phrase whole = words_.phrase();
    // No rule maps a shorter number to itself.
    const size_t chance = whole.digits >= 6 ? chance_of(whole) : kNoChance;
    ++place.tries[chance];
    if ((own->uses & OwnSecret::kInItsField) != 0 && own->hash == whole.hash)
      return note(place, Leftover::Kind::kUnchanged, own->source, chance);
  }
  if (!lets_through_) return;
  for_each_phrase(words_, secrets_, [&](const Phrase& phrase, size_t /*first*/) {
    const OwnSecret* passed = find_own(phrase.hash, OwnSecret::kInMaskedText);
    if (passed != nullptr) note(place, Leftover::Kind::kOwnRecord, passed->source, kNoChance);
  });
}

const OwnSecret* LeftoverSearch::find_own(uint64_t hash, uint8_t use) const {
  auto found = std::ranges::lower_bound(own_by_hash_, hash, {}, hash_of);
  for (; found != own_by_hash_.end() && found->hash == hash; ++found) {
    if ((found->uses & use) != 0) return &*found;
  }
  return nullptr;
}

void LeftoverSearch::note(Place& place, Leftover::Kind kind, SourceId source, size_t chance) const {
  Matches& matches = place.matches[{kind, source, chance}];
  if (matches.last_line == line_) return;
  matches.last_line = line_;
  if (++matches.count <= kMostLines) matches.lines.push_back(line_);
}

double LeftoverSearch::expected_matches(const Place& place, Leftover::Kind kind, const Source& source,
                                        size_t chance) {
  if (chance == kNoChance) return 0;
  constexpr double kDaysInTenYears = 3652;
  const double possible = chance == kCoincidence ? kDaysInTenYears : std::pow(10.0, chance);
  const uint64_t sought = kind == Leftover::Kind::kOtherRecord ? source.numbers[chance] : 1;
  return static_cast<double>(place.tries[chance]) * static_cast<double>(sought) / possible;
}

std::vector<Leftover> LeftoverSearch::leftovers() const {
  std::vector<Leftover> all;
  for (const auto& [layout, places] : places_) {
    for (const auto& [field, place] : places) {
      std::map<std::tuple<Leftover::Kind, SourceId, bool>, Leftover> merged;
      for (const auto& [key, matches] : place.matches) {
        const auto [kind, id, chance] = key;
        const Source& source = secrets_.sources()[id];
        const bool is_chance = chance_explains(matches.count, expected_matches(place, kind, source, chance));
        Leftover& leftover =
            merged
                .try_emplace({kind, id, is_chance}, Leftover{kind, layout, field, &source, 0, {}, is_chance})
                .first->second;
        leftover.count += matches.count;
        leftover.lines.insert(leftover.lines.end(), matches.lines.begin(), matches.lines.end());
      }
      for (auto& [key, leftover] : merged) {
        std::ranges::sort(leftover.lines);
        leftover.lines.resize(std::min(leftover.lines.size(), kMostLines));
        all.push_back(std::move(leftover));
      }
    }
  }
  std::ranges::stable_sort(all, {}, [](const Leftover& leftover) { return leftover.lines[0]; });
  return all;
}

}  // namespace maskfile::verify
