#include "verify/search/record_originals.h"

#include <algorithm>
#include <cstring>

#include "values/date_reader.h"
#include "verify/text/plain_letters.h"
#include "verify/text/vocabulary.h"

namespace maskfile::verify {
namespace {

constexpr uint32_t kOwnRecord = Original::kSought;
constexpr uint32_t kAnyRecord = Original::kSought | Original::kEverywhere;
constexpr size_t kShortestName = 3;

// `text` has a Buffer's padding, so a short one is copied without a call.
[[gnu::always_inline]] inline void append_padded(std::string_view text, Buffer& out) {
  constexpr size_t kShort = 32;
  char* const to = out.extend(text.size());
  text.size() <= kShort ? std::memcpy(to, text.data(), kShort) : std::memcpy(to, text.data(), text.size());
}

bool has_gap_that_parts_values(const SplitText& words) {
  const auto parts_values = [](char c) {
    return c == ' ' || c == ';' || c == ',' || c == '|' || c == '"' || c == '<' || c == '=' || c == '\n';
  };
  for (size_t i = 0; i <= words.size(); ++i) {
    for (const char c : words.gap_before(i)) {
      if (parts_values(c)) return true;
    }
  }
  return false;
}

// Round sums and amounts with cents recur, so a longer one tells no more than a short number does.
uint32_t reach_of_number(const SplitText& words) {
  const std::string_view digits = words.whole().symbols;
  if (digits.size() < 5 || digits.find_first_not_of(digits[0]) == digits.npos) return 0;
  const size_t significant = digits.find_last_not_of('0') + 1;
  const std::string_view last_gap = words.size() > 1 ? words.gap_before(words.size() - 1) : "";
  const bool is_amount =
      (last_gap == "." || last_gap == ",") && (words.size() == 2 || words.word(words.size() - 1).size() <= 3);
  const bool is_round = words.size() == 1 && significant + 3 <= digits.size() && significant < 7;
  return digits.size() < 7 || (is_amount && significant < 9) || is_round ? kOwnRecord : kAnyRecord;
}

// Where a value tells enough to be worth seeking, as flags of an Original.
uint32_t reach_of(const SplitText& words, bool is_place) {
  const Phrase whole = words.whole();
  if (is_date(words)) return kOwnRecord | Original::kDate;
  if (whole.is_number()) return reach_of_number(words);
  if (whole.digits != 0) return whole.size() >= 6 ? kAnyRecord : whole.size() >= 4 ? kOwnRecord : 0;
  // A letter of Cyrillic has two bytes, and a character of Chinese, which says more, three.
  const bool has_short_letters = (whole.symbols[0] & 0xE0) == 0xC0;
  const size_t letters = has_short_letters ? whole.size() / 2 : whole.size();
  if (letters < kShortestName || (words.size() == 1 && is_in(WordList::kPlaceholders, whole.symbols)))
    return 0;
  return letters == kShortestName || is_place ? kOwnRecord : kAnyRecord;
}

// Does `secret` stand in `after` with the same symbols on one side of it as in `before`? A made-up name that
// happens to be the same stands among other words.
bool survives(std::string_view secret, std::string_view before, std::string_view after) {
  constexpr size_t kContext = 4;
  constexpr size_t kMostTried = 8;
  size_t at = after.find(secret);
  for (size_t tried = 0; at != after.npos && tried < kMostTried; ++tried, at = after.find(secret, at + 1)) {
    const size_t left = std::min(at, kContext);
    const std::string_view with_left = after.substr(at - left, left + secret.size());
    const std::string_view with_right = after.substr(at, secret.size() + kContext);
    if (left == kContext ? before.find(with_left) != before.npos : before.starts_with(with_left)) return true;
    if (with_right.size() == secret.size() + kContext ? before.find(with_right) != before.npos
                                                      : before.ends_with(with_right)) {
      return true;
    }
  }
  return false;
}

}  // namespace

uint64_t hash_of_value(const SplitText& value) {
  constexpr uint32_t kShortestIdentifier = 9;
  const Phrase whole = value.whole();
  const bool is_identifier = whole.digits >= kShortestIdentifier && value.size() != 2;
  const bool spelling_counts = whole.size() != value.text().size() &&
                               (whole.size() == 0 || (whole.is_number() && !is_identifier) || is_date(value));
  return spelling_counts ? hash_bytes(value.text()) : hash_of(whole);
}

bool is_date(const SplitText& value) {
  const Phrase whole = value.whole();
  if (whole.digits < 4 || whole.size() > 40 || value.has_at_sign()) return false;
  if (value.size() >= 3 && value.phrase(0, 3).is_number()) {
    const size_t first = value.word(0).size();
    const size_t third = value.word(2).size();
    const bool has_date_groups =
        value.word(1).size() <= 2 && (first == 4 ? third <= 2 : first <= 2 && (third == 4 || third == 2));
    return has_date_groups && value.gap_before(1) == value.gap_before(2) && value.gap_before(1) != " " &&
           (value.size() == 3 || value.gap_before(3) != value.gap_before(2));
  }
  const bool starts_with_year = whole.symbols.starts_with("19") || whole.symbols.starts_with("20");
  const bool may_be = whole.is_number()
                          ? starts_with_year && (value.word(0).size() == 8 || whole.digits == 14)
                          : value.size() >= 3 && (whole.digits >= 5 || whole.letters() <= 3);
  SpelledDate date;
  return may_be && DateReader().read(value.text(), date) == nullptr;
}

bool is_distinctive(const SplitText& value) {
  return value.has_at_sign() || (value.whole().digits >= 9 && !is_date(value));
}

void RecordOriginals::start() {
  originals_.clear();
  texts_.clear();
  symbols_.clear();
  names_.clear();
}

void RecordOriginals::end_chunk() {
  for (const uint64_t hash : beginnings_) index_.add_beginning(hash);
  beginnings_.clear();
}

RecordOriginals::Symbols RecordOriginals::store(std::string_view symbols) {
  const auto begin = static_cast<uint32_t>(symbols_.size());
  append_padded(symbols, symbols_);
  return {begin, static_cast<uint32_t>(symbols.size())};
}

size_t RecordOriginals::add_masked(uint64_t hash, SourceId source, uint32_t flags, uint32_t position) {
  originals_.push_back({{hash, source, flags | Original::kMaskedValue}, position});
  texts_.push_back({0, 0});
  return originals_.size() - 1;
}

void RecordOriginals::add(const Phrase& phrase, uint32_t flags, SourceId source) {
  const Original original{hash_of(phrase), source, flags};
  index_.add_shape(phrase);
  writer_.add(original);
  if (originals_.empty() || originals_.back().original.hash != original.hash ||
      originals_.back().original.source != source) {
    originals_.push_back({original});
    texts_.emplace_back();
  }
  originals_.back().original.flags |= flags;
  texts_.back() = store(phrase.symbols);
}

void RecordOriginals::add_sought(const Value& value) {
  const SplitText& words = value.words;
  if (words.size() == 0) return;
  add_whole(words, value);
  if (!words.is_ascii() && spell_out_umlauts(value.text, variant_)) {
    part_.assign(variant_.view());
    add_whole(part_, value);
  }
  if (value.is_name) add_name(value);
  if (words.size() > 1) add_identifiers_inside(value);
  if (value.text.starts_with('+')) add_national_number(value);
}

void RecordOriginals::add_whole(const SplitText& words, const Value& value) {
  uint32_t flags = words.size() != 0 ? reach_of(words, value.is_place) : 0;
  if (flags == 0) return;
  const size_t end = std::min(words.size(), kMostWords);
  size_t gaps = 0;
  for (size_t i = 1; i < end && gaps < kKnownGaps; ++i) {
    if (!words.is_spaced(i)) continue;
    beginnings_.push_back(hash_of(words.phrase(0, i)));
    flags |= Original::kSpaced;
    ++gaps;
  }
  add(words.phrase(0, end), flags, value.source);
}

// A note says "Ms Fenn", not "Ida Fenn"; and a user name says "idafenn", though two fields hold those words.
void RecordOriginals::add_name(const Value& value) {
  constexpr size_t kLongestName = 8;
  const Phrase whole = value.words.whole();
  if (value.words.size() > kLongestName || whole.digits != 0) return;
  if (value.words.size() == 1 || value.is_part_of_name) return add_part_of_name(value);

  name_parts_.clear();
  name_reader_.read(value.text, name_parts_);
  std::optional<Symbols> first;
  std::optional<Symbols> last;
  for (const NamePart& part : name_parts_) {
    part_.assign(part.text);
    const uint32_t flags = part_.size() != 0 ? reach_of(part_, false) : 0;
    if (flags == 0 || value.result.find(part.text) != value.result.npos) continue;
    const bool is_spaced = part_.has_space(0, part_.size());
    for (size_t i = 1; is_spaced && i < part_.size(); ++i) beginnings_.push_back(hash_of(part_.phrase(0, i)));
    add(part_.whole(), kOwnRecord | (is_spaced ? Original::kSpaced : 0U), value.source);
    (first ? last : first) = texts_.back();
  }
  if (first && last) add_joined_names(*first, *last, value.source);
}

void RecordOriginals::add_part_of_name(const Value& value) {
  const SplitText& words = value.words;
  if (words.whole().size() < kShortestName) return;
  const Symbols name = store(words.whole().symbols);
  // Two, so that a middle name does not keep the first and the last apart.
  for (size_t i = names_.size() - std::min<size_t>(names_.size(), 2); i < names_.size(); ++i)
    add_joined_names(names_[i], name, value.source);
  names_.push_back(name);
  if (words.size() == 1) return;

  // Someone called Lloyd-Quayle is also Ms Quayle. A short word, as in `van der Berg`, is a particle.
  part_.assign(value.result);
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words.word(i);
    const bool is_long_enough =
        word.size() > kShortestName || (word.size() == kShortestName && i + 1 == words.size());
    if (is_long_enough && !is_in(WordList::kTitles, word) && !is_in(WordList::kPlaceholders, word) &&
        part_.whole().symbols.find(word) == word.npos) {
      add(words.phrase(i, i + 1), kOwnRecord, value.source);
    }
  }
}

void RecordOriginals::add_joined_names(Symbols first, Symbols second, SourceId source) {
  constexpr size_t kShortestWithInitial = 5;
  // All are written before any is hashed, since a load that spans two recent stores waits for both.
  variant_.clear();
  for (const Symbols part : {Symbols{first.begin, 1}, second, first, second})
    append_padded(view(part), variant_);
  beginnings_.push_back(hash_of({view(first)}));
  beginnings_.push_back(hash_of({view(second)}));
  const size_t size = first.size + second.size;
  add({variant_.view(1 + second.size, variant_.size())}, kAnyRecord | Original::kSpaced, source);
  add({variant_.view(1, 1 + size)}, kAnyRecord | Original::kSpaced, source);
  if (second.size + 1 >= kShortestWithInitial) add({variant_.view(0, 1 + second.size)}, kOwnRecord, source);
}

// A rule such as split or free_text masks parts of a value, and each part may turn up elsewhere alone.
void RecordOriginals::add_identifiers_inside(const Value& value) {
  const Phrase whole = value.words.whole();
  constexpr uint32_t kFewestDigits = 7;
  if ((whole.digits < kFewestDigits && !value.words.has_at_sign()) || !has_gap_that_parts_values(value.words))
    return;
  finds_.clear();
  find_identifiers(value.text, finds_);
  std::erase_if(finds_, [&](const Find& find) { return find.text.size() == value.text.size(); });
  const size_t in_value = finds_.size();
  if (in_value == 0) return;

  find_identifiers(value.result, finds_);
  shown_.assign(1, hash_of(whole));
  for (size_t i = in_value; i < finds_.size(); ++i) {
    part_.assign(finds_[i].text);
    shown_.push_back(hash_of(part_.whole()));
  }
  std::ranges::sort(shown_);
  for (size_t i = 0; i < in_value; ++i) {
    part_.assign(finds_[i].text);
    if (!std::ranges::binary_search(shown_, hash_of(part_.whole()))) add_whole(part_, value);
  }
}

// A phone number without its country code.
void RecordOriginals::add_national_number(const Value& value) {
  constexpr uint32_t kNationalDigits = 10;
  const Phrase whole = value.words.whole();
  if (!whole.is_number() || whole.digits <= kNationalDigits) return;
  add({whole.symbols.substr(whole.digits - kNationalDigits), kNationalDigits}, kAnyRecord, value.source);
}

void RecordOriginals::mark_what_passes(size_t masked, const SplitText& before, const SplitText& after) {
  // Enough for any record but one with long arrays, where the work must not grow with their square.
  constexpr size_t kMostCompared = 1024;
  for (size_t i = 0; i < std::min(originals_.size(), kMostCompared); ++i) {
    Original& original = originals_[i].original;
    if (texts_[i].size == 0 || original.source == originals_[masked].original.source) continue;
    if (!survives(view(texts_[i]), before.whole().symbols, after.whole().symbols)) continue;
    original.flags |= Original::kInMaskedText;
    originals_[masked].original.flags |= Original::kHoldsOthers;
  }
}

}  // namespace maskfile::verify
