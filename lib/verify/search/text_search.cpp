#include "verify/search/text_search.h"

#include <algorithm>

#include "verify/text/vocabulary.h"

namespace maskfile::verify {
namespace {

constexpr size_t kShortestSought = 3;

// In `rang\nFenn`, written so in the text, the name would be part of a longer word.
bool drop_backslash_escapes(std::string_view text, Buffer& out) {
  out.clear();
  out.append(text);
  bool has_any = false;
  for (size_t at = text.find('\\'); at != text.npos && at + 1 < text.size(); at = text.find('\\', at + 1)) {
    if (text[at + 1] != 'n' && text[at + 1] != 'r' && text[at + 1] != 't') continue;
    out.data()[at] = out.data()[at + 1] = ' ';
    has_any = true;
  }
  return has_any;
}

uint64_t hash_of_original(const Original& original) {
  return original.hash;
}

}  // namespace

void TextSearch::start_record(Location location, std::span<const OwnOriginal> own) {
  location_ = location;
  own_ = own;
  own_by_hash_.clear();
}

void TextSearch::search_kept(std::string_view text, PlaceId id, Place& place) {
  if (text.size() < kShortestSought || (!is_digit(text[0]) && harmless_words_.make_up(text))) return;
  search(text, id, place, true);
}

void TextSearch::search_masked(std::string_view text, PlaceId id, Place& place) {
  search(text, id, place, false);
}

// A text with escapes is searched both ways, since `C:\nancy` and `5%123456789` only seem to have one.
void TextSearch::search(std::string_view text, PlaceId id, Place& place, bool is_kept) {
  found_.clear();
  words_.assign(text);
  find_hits(place.counts);
  if (words_.may_hold_escapes()) {
    const bool is_escaped = unescaped_.assign(text);
    if (drop_backslash_escapes(is_escaped ? unescaped_.text() : text, decoded_) || is_escaped) {
      note_hits(id, place, is_kept);
      words_.assign(decoded_.view());
      PlaceCounts counted_already;
      find_hits(counted_already);
    }
  }
  if (is_kept) identifiers_.scan(words_, place.kind, location_, place.counts.identifiers);
  note_hits(id, place, is_kept);  // last, to give the filter's words time to arrive

  if (found_.size() > 1) {
    // Of one phrase's uses, the most telling counts.
    std::ranges::sort(found_, {}, [](const Candidate& one) {
      return std::tuple(one.hash, uint32_t{one.own_source}, ~uint32_t{one.sort}, ~uint32_t{one.form},
                        uint32_t{one.flags});
    });
    const auto is_repeat = [](const Candidate& a, const Candidate& b) { return a.hash == b.hash; };
    found_.erase(std::unique(found_.begin(), found_.end(), is_repeat), found_.end());
  }
  for (const Candidate& candidate : found_) candidates_.add(candidate);
}

void TextSearch::find_hits(PlaceCounts& counts) {
  constexpr size_t kMostUnfiltered = 64;  // note_hits() asks the filter about these
  hits_.clear();
  const size_t size = words_.size();
  for (size_t first = 0; first < size; ++first) {
    const size_t last = std::min(size, first + kMostWords);
    size_t gaps = 0;
    for (size_t end = first + 1;; ++end) {
      const Phrase phrase = words_.phrase(first, end);
      if (index_.has_too_many_letters(phrase)) break;
      const bool is_sought = index_.has_shape(phrase);
      const bool gap_follows = end != last && words_.is_spaced(end);
      if (is_sought || gap_follows) {
        const uint64_t hash = hash_of(phrase);
        if (is_sought && phrase.is_number()) counts.add_numbers(form_of(first, end), 1);
        if (is_sought && (hits_.size() < kMostUnfiltered || index_.may_have_stem(hash))) {
          index_.prefetch_stem(hash);
          hits_.push_back({first, end, hash, gaps != 0});
        }
        if (gap_follows && gaps++ < kKnownGaps && !index_.may_go_on(hash)) break;
      }
      if (end == last) break;
    }
  }
}

void TextSearch::note_hits(PlaceId id, const Place& place, bool is_kept) {
  std::erase_if(hits_, [this](const Hit& hit) { return !index_.may_have_stem(hit.hash); });
  // Longer phrases first, so that `Ida Fenn` is one find, and not `Fenn` besides.
  if (hits_.size() > 1)
    std::ranges::sort(hits_, {}, [](const Hit& hit) { return std::pair(hit.first, ~hit.end); });
  size_t own_until = 0;
  SourceId last_own = kNoSource;
  for (const Hit& hit : hits_) {
    const Phrase phrase = words_.phrase(hit.first, hit.end);
    if (phrase.digits == 0 && names_a_thing(hit)) continue;
    const SourceId own = own_source_of(hit, is_kept ? Original::kSought : Original::kInMaskedText);
    if (own == kNoSource ? !is_kept : own == last_own && hit.end <= own_until) continue;
    if (own != kNoSource && hit.end > own_until) {
      own_until = hit.end;
      last_own = own;
    }
    const Sort sort = sort_of(hit, place);
    if (!is_kept && sort == Sort::kEverydayWords) continue;
    const uint32_t flags = (hit.is_spaced ? Candidate::kSpaced : 0U) |
                           (is_kept ? 0U : Candidate::kOwnRecordOnly) |
                           (phrase.ends_in_three_digits() ? Candidate::kEndsInDigits : 0U);
    const bool is_small = sort == Sort::kEverydayWords && !is_upper(words_.as_written(hit.first)[0]);
    const uint32_t form = phrase.is_number() ? form_of(hit.first, hit.end).bits
                          : is_small         ? kSmallLetters
                                             : 0;
    found_.push_back({hit.hash, location_, id, form, own, static_cast<uint32_t>(sort), flags});
  }
}

SourceId TextSearch::own_source_of(const Hit& hit, uint32_t flag) {
  constexpr size_t kMostForPlainSearch = 64;
  const uint32_t flags = flag | (hit.is_spaced ? Original::kSpaced : 0U);
  const auto is_it = [&](const Original& original) {
    return original.hash == hit.hash && (original.flags & flags) == flags;
  };
  if (own_.size() <= kMostForPlainSearch) {
    const auto found = std::ranges::find_if(own_, is_it, &OwnOriginal::original);
    return found != own_.end() ? found->original.source : kNoSource;
  }
  if (own_by_hash_.empty()) {
    for (const OwnOriginal& own : own_) own_by_hash_.push_back(own.original);
    const auto key = [](const Original& one) {
      return std::tuple(hash_of_original(one), uint32_t{one.source}, uint32_t{one.flags});
    };
    std::ranges::sort(own_by_hash_, {}, key);
    const auto is_repeat = [&](const Original& a, const Original& b) { return key(a) == key(b); };
    own_by_hash_.erase(std::unique(own_by_hash_.begin(), own_by_hash_.end(), is_repeat), own_by_hash_.end());
  }
  auto next = std::ranges::lower_bound(own_by_hash_, hit.hash, {}, hash_of_original);
  for (; next != own_by_hash_.end() && next->hash == hit.hash; ++next) {
    if (is_it(*next)) return next->source;
  }
  return kNoSource;
}

NumberForm TextSearch::form_of(size_t first, size_t end) const {
  constexpr uint32_t kShortestIdentifier = 9;
  const uint32_t digits = words_.phrase(first, end).digits;
  const auto goes_on = [&](size_t gap, size_t other) {
    return other < words_.size() && words_.is_digits(other) && words_.gap_before(gap).size() == 1 &&
           words_.gap_before(gap) != " ";
  };
  if (end == first + 1 || goes_on(first, first - 1) || goes_on(end, end))
    return NumberForm::of(digits, NumberForm::kBare);
  const auto spelling =
      static_cast<uint32_t>(words_.spelling(first, end) % (NumberForm::kFirstOfIdentifiers - 1));
  const bool is_one_number =
      words_.gap_before(first + 1) != " " ||
      (!(first != 0 && words_.is_digits(first - 1)) && !(end < words_.size() && words_.is_digits(end)));
  if (!is_one_number) return NumberForm::of(digits, NumberForm::kBare);
  const std::string_view last_gap = words_.gap_before(end - 1);
  const bool is_identifier = digits >= kShortestIdentifier && end - first >= 3 && last_gap != ":" &&
                             last_gap != "," && words_.word(end - 1).size() >= (last_gap == "." ? 4 : 2);
  return NumberForm::of(digits, spelling + (is_identifier ? NumberForm::kFirstOfIdentifiers : 1));
}

// `Fenn Road`, `Crohn's disease`, `America/New_York`.
bool TextSearch::names_a_thing(const Hit& hit) const {
  constexpr size_t kMostPartsOfZone = 3;
  size_t next = hit.end;
  if (next < words_.size() && words_.word(next) == "s") ++next;
  if (next < words_.size() && words_.gap_before(next) == " " &&
      is_in(WordList::kNamedAfterPeople, words_.word(next)) &&
      (hit.first == 0 || words_.is_digits(hit.first - 1) ||
       !is_in(WordList::kTitles, words_.word(hit.first - 1)))) {
    return true;
  }
  for (size_t i = hit.first; i != 0 && i + kMostPartsOfZone > hit.first; --i) {
    const std::string_view gap = words_.gap_before(i);
    if (gap == "/" && is_in(WordList::kTimeZoneAreas, words_.word(i - 1))) return true;
    if (gap != "/" && gap != "_") break;
  }
  return words_.gap_before(hit.end) == "/" && is_in(WordList::kTimeZoneAreas, words_.word(hit.first));
}

Sort TextSearch::sort_of(const Hit& hit, const Place& place) const {
  constexpr size_t kLongestSaying = 3;
  const Phrase phrase = words_.phrase(hit.first, hit.end);
  if (phrase.digits != 0) return phrase.is_number() ? Sort::kNumber : Sort::kCode;
  const auto has_capital = [&](size_t i) { return is_upper(words_.as_written(i)[0]); };
  const bool has_word_before = hit.first != 0 && !words_.is_digits(hit.first - 1);
  if (has_word_before && is_in(WordList::kTitles, words_.word(hit.first - 1)) &&
      (has_capital(hit.first) || !is_everyday_word(phrase.symbols))) {
    return Sort::kTitledName;
  }
  const Sort as_name = hit.end == hit.first + 1 ? Sort::kLoneWord : Sort::kWords;
  if (hit.end - hit.first > kLongestSaying || is_person(place.kind)) return as_name;
  // A capital after a small word, as in `ask Baker`, makes a name; so do two capitals, as in `Mark Green`.
  const bool in_sentence =
      has_word_before && !has_capital(hit.first - 1) && words_.gap_before(hit.first) == " ";
  const bool is_shouted = words_.word(hit.first).size() > 1 && is_upper(words_.as_written(hit.first)[1]);
  if (has_capital(hit.first) &&
      (as_name == Sort::kWords ? has_capital(hit.end - 1) : in_sentence && !is_shouted))
    return as_name;
  for (size_t i = hit.first; i < hit.end; ++i) {
    if (words_.word(i).size() > 2 ? !is_everyday_word(words_.word(i)) : hit.end == hit.first + 1)
      return as_name;
  }
  return as_name == Sort::kWords && words_.gap_before(hit.first + 1) != " " ? as_name : Sort::kEverydayWords;
}

}  // namespace maskfile::verify
