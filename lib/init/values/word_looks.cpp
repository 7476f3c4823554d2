#include "init/values/word_looks.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "init/values/known_words.h"
#include "recognise/name_terms.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

struct LetterCounts {
  size_t letters = 0;
  size_t east_asian = 0;
  size_t digits = 0;
  size_t longest_number = 0;
  size_t numbers = 0;
  size_t spaces = 0;
  size_t small_words = 0;  // that start with a small letter
  size_t small_letters = 0;
  bool starts_capital = false;
  bool starts_small = false;
  bool starts_foreign = false;
};

LetterCounts count_letters(std::string_view text) {
  LetterCounts counts;
  char32_t before = ' ';
  size_t run = 0;
  for (size_t at = 0; at < text.size();) {
    const bool is_first = at == 0;
    const char32_t character = utf8::next(text, at);
    run = character >= '0' && character <= '9' ? run + 1 : 0;
    counts.digits += run != 0;
    counts.numbers += run == 1;
    counts.longest_number = std::max(counts.longest_number, run);
    counts.spaces += character == ' ' || character == U'\u3000';
    if (unicode::is_letter(character)) {
      const bool is_small = unicode::is_lower(character);
      if (counts.letters++ == 0) counts.starts_foreign = character >= U'\u0370' && (character >> 8) != 0x1E;
      counts.east_asian += is_east_asian(character);
      counts.small_letters += is_small;
      counts.small_words += is_small && before == ' ';
      counts.starts_small = counts.starts_small || (is_first && is_small);
      counts.starts_capital = counts.starts_capital || (is_first && unicode::is_upper(character));
    }
    before = character;
  }
  return counts;
}

bool is_listed_name(std::string_view word) {
  const Listings listed = listings_of(word);
  return (listed.given_name | listed.surname) != 0;
}

bool has_ending(WordClass endings, std::string_view word, size_t shortest_stem) {
  constexpr size_t kLongestEnding = 8;
  for (size_t size = 3; size <= kLongestEnding && size + shortest_stem <= word.size(); ++size) {
    if (is_word_of(endings, word.substr(word.size() - size))) return true;
  }
  return false;
}

bool is_everyday_word(const std::string& word) {
  if (is_word_of(WordClass::kCommon, word) || is_word_of(WordClass::kEveryday, word)) return true;
  if (has_ending(WordClass::kWordEnding, word, 4) && !is_listed_name(word)) return true;
  return std::ranges::any_of(std::initializer_list<std::string_view>{"s", "ed", "ing", "ly"},
                             [&](std::string_view ending) {
                               if (word.size() < ending.size() + 3 || !word.ends_with(ending)) return false;
                               const std::string stem = word.substr(0, word.size() - ending.size());
                               return is_word_of(WordClass::kCommon, stem) ||
                                      (ending != "s" && is_word_of(WordClass::kCommon, stem + 'e'));
                             });
}

bool are_given_and_family_name(const std::string& first, const std::string& second) {
  const auto is_telling = [](const std::string& word) { return word.size() > 3 && !is_everyday_word(word); };
  return first.size() > 2 && second.size() > 2 && listings_of(first).given_name != 0 &&
         listings_of(second).surname != 0 && (is_telling(first) || is_telling(second));
}

bool is_street_word(const std::string& word) {
  return is_word_of(WordClass::kStreetType, word) || has_ending(WordClass::kStreetEnding, word, 3);
}

// `Cherry Lane`, `Rue des Lilas`, `Kerkstraat`, but not `Dr Fenn`.
bool is_street_name(std::span<const std::string> words) {
  if (words.size() == 1)
    return has_ending(WordClass::kStreetEnding, words[0], 3) && !is_listed_name(words[0]);
  return is_street_word(words.back()) ||
         (is_street_word(words[0]) && !is_word_of(WordClass::kTitle, words[0]));
}

void add_east_asian_looks(std::string_view value, const LetterCounts& counts, Looks& looks) {
  size_t signs = 0;
  for (size_t at = 0; at < value.size();) {
    const size_t begin = at;
    utf8::next(value, at);
    signs += begin != 0 && is_word_of(WordClass::kAddressSign, value.substr(begin, at - begin));
  }
  const bool has_stop =
      value.find("。") != value.npos || value.find("，") != value.npos || value.find("、") != value.npos;
  looks.put(Look::kStreet, !has_stop && counts.letters >= 6 && counts.letters <= 40 &&
                               signs + (counts.digits != 0) >= 2 && signs != 0);
  looks.put(Look::kProse, !looks.has(Look::kStreet) && counts.letters >= (has_stop ? 8 : 25));
  looks.put(Look::kNameShaped, counts.digits == 0 && counts.letters >= 2 && counts.letters <= 10);
  // These scripts leave no gaps between words, but do between a surname and a given name.
  looks.put(Look::kFullName, looks.has(Look::kNameShaped) && counts.spaces == 1 &&
                                 !looks.has(Look::kStreet) && counts.east_asian == counts.letters);
  looks.put(Look::kCountry, is_word_of(WordClass::kCountry, value));
  for (size_t size = 1; size <= 3 && counts.letters <= 5 && counts.digits == 0; ++size) {
    const size_t end = utf8::advance(value, 0, size);
    if (is_word_of(WordClass::kSurname, value.substr(0, end)))
      looks.put(end == value.size() ? Look::kLastName : Look::kFullName);
  }
}

void add_name_looks(std::span<const std::string> words, const LetterCounts& counts, Looks& looks) {
  const bool has_title = words.size() > 1 && is_word_of(WordClass::kTitle, words[0]) && words[0].size() > 1;
  size_t firsts = 0;
  size_t lasts = 0;
  size_t sure = 0;
  for (const std::string& word : words) {
    if (word.size() < 2) continue;
    const Listings listed = listings_of(word);
    firsts += listed.given_name != 0;
    lasts += listed.surname != 0;
    sure += (listed.given_name | listed.surname) != 0 && !is_everyday_word(word);
  }
  if (words.size() == 1) {
    // Not the code WA, nor the currency ALL.
    const bool is_code = counts.small_letters == 0 && counts.letters <= 3;
    looks.put(Look::kFirstName, firsts != 0 && sure != 0 && !is_code);
    looks.put(Look::kLastName, lasts != 0 && sure != 0 && !is_code);
    looks.put(Look::kWordlikeName, firsts + lasts != 0 && sure == 0 && !is_code);
  } else if (counts.spaces != 0 && !looks.has(Look::kStreet) && !looks.has(Look::kOrganisation)) {
    const bool has_both = firsts != 0 && lasts != 0 && firsts + lasts >= words.size() && sure != 0;
    const bool has_one = sure != 0 && !counts.starts_small && (firsts != 0 || !is_everyday_word(words[0])) &&
                         (words.size() > 2 || lasts != 0 || !is_everyday_word(words[1]));
    looks.put(Look::kFullName, has_title || has_both || has_one);
    looks.put(Look::kBothNames, has_title || (has_both && !looks.has(Look::kHasTerm)));
  }
}

}  // namespace

std::vector<std::string> plain_words(std::string_view text) {
  std::vector<std::string> words;
  const std::string plain = plain_spelling(text);
  bool in_word = false;
  for (size_t at = 0; at < plain.size();) {
    const size_t begin = at;
    const bool is_letter = unicode::is_letter(utf8::next(plain, at));
    if (is_letter && !in_word) words.emplace_back();
    if (is_letter) words.back().append(plain, begin, at - begin);
    in_word = is_letter;
  }
  return words;
}

void add_word_looks(std::string_view value, Looks& looks) {
  constexpr size_t kMostNameWords = 5;
  constexpr size_t kMostAddressWords = 16;
  const LetterCounts counts = count_letters(value);
  const std::string plain = plain_spelling(value);
  looks.put(Look::kSignsOnly, counts.letters + counts.digits == 0);
  looks.put(Look::kBoolean, is_word_of(WordClass::kBoolean, plain));
  if (counts.letters == 0 || looks.has(Look::kDate) || looks.has(Look::kNumber)) return;
  looks.put(Look::kSex, is_word_of(WordClass::kSex, plain));
  looks.put(Look::kWords, counts.letters > counts.digits || counts.east_asian != 0);
  looks.put(Look::kLowerCase, counts.starts_small && counts.digits == 0);
  looks.put(Look::kCapitalised, counts.starts_capital && counts.small_letters != 0);
  looks.put(Look::kOtherScript, counts.starts_foreign);
  looks.put(Look::kOneWord, counts.spaces == 0);
  if (looks.has(Look::kEmail) || looks.has(Look::kWebAddress) || looks.has(Look::kJson)) return;
  if (2 * counts.east_asian > counts.letters) return add_east_asian_looks(value, counts, looks);

  const std::vector<std::string> words = plain_words(value);
  const auto everyday = static_cast<size_t>(std::ranges::count_if(
      words, [](const std::string& word) { return word.size() < 2 || is_everyday_word(word); }));
  const bool is_sentence = counts.spaces >= 4 && 2 * counts.small_words > counts.spaces && words.size() >= 4;
  const bool has_street_word = std::ranges::any_of(words, is_street_word);
  const bool may_be_address = words.size() <= kMostAddressWords && counts.digits != 0 && counts.spaces != 0 &&
                              (!is_sentence || (has_street_word && words.size() <= 7));
  const bool has_postcode = counts.longest_number == 5 && counts.numbers >= 2 && words.size() >= 3;
  const bool has_parts = value.find_first_of(",\n") != value.npos;
  looks.put(Look::kStreet, may_be_address && (has_street_word || (has_postcode && has_parts)));
  looks.put(Look::kWholeAddress, may_be_address && has_parts && counts.numbers >= 2 && words.size() >= 3 &&
                                     (has_postcode || std::ranges::count(value, ',') >= 2));
  looks.put(Look::kProse,
            !looks.has(Look::kStreet) && (is_sentence || (counts.spaces >= 7 && words.size() >= 7)));
  looks.put(Look::kEverydayWords,
            everyday == words.size() && counts.longest_number < 5 && counts.letters > 1);
  looks.put(Look::kHasEverydayWord, std::ranges::any_of(words, [](const std::string& word) {
              return word.size() > 2 && is_everyday_word(word);
            }));
  looks.put(Look::kHasTerm, std::ranges::any_of(words, [](const std::string& word) {
              return word.size() > 3 && is_everyday_word(word) && !is_listed_name(word);
            }));
  looks.put(Look::kHoldsName, std::ranges::adjacent_find(words, are_given_and_family_name) != words.end());
  if (words.empty() || words.size() > kMostNameWords + 3) return;
  looks.put(Look::kStreetName, counts.digits == 0 && !is_sentence && is_street_name(words));
  looks.put(Look::kCountry, is_word_of(WordClass::kCountry, join(words, "")));
  looks.put(Look::kOrganisation, words.size() > 1 && std::ranges::any_of(words, [](const std::string& word) {
                                   return is_word_of(WordClass::kOrganisation, word);
                                 }));
  const Listings listed = listings_of(plain);
  looks.put(Look::kTown, listed.town != 0 && (words.size() > 1 || everyday == 0));
  looks.put(Look::kRegion, listed.region != 0);
  if (words.size() > kMostNameWords || !looks.has(Look::kWords)) return;
  looks.put(Look::kNameShaped, counts.digits == 0 && !counts.starts_small && counts.letters > 1);
  add_name_looks(words, counts, looks);
}

}  // namespace maskfile::init
