#include "algorithms/permuting/alphabets.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace maskfile::algorithms {
namespace {

// Either listed in both cases, or every `step`th character from `first` to `last`.
struct Alphabet {
  std::u32string_view small;
  std::u32string_view capital;
  char32_t first = 0;
  char32_t last = 0;
  int to_capital = 0;  // what is added to a small letter; 0 if there are no capitals
  uint32_t step = 1;

  uint32_t size() const { return small.empty() ? (last - first) / step + 1 : small.size(); }
};

constexpr Alphabet run_of(char32_t first, char32_t last, int to_capital = 0, uint32_t step = 1) {
  return {{}, {}, first, last, to_capital, step};
}

// Accented Latin letters are grouped by the single-byte encodings that hold them, so that a result fits the
// file that its value came from.
constexpr auto kAlphabets = std::to_array<Alphabet>({
    run_of(U'0', U'9'),
    run_of(U'a', U'z', -32),
    {U"áâäçéëíîóôöúü", U"ÁÂÄÇÉËÍÎÓÔÖÚÜ"},
    {U"àãåæèêìïñòõøùû", U"ÀÃÅÆÈÊÌÏÑÒÕØÙÛ"},
    {U"ðþ", U"ÐÞ"},
    {U"ăąćčďđęěĺľłńňőŕřśťůűźż", U"ĂĄĆČĎĐĘĚĹĽŁŃŇŐŔŘŚŤŮŰŹŻ"},
    {U"šž", U"ŠŽ"},
    {U"āēėģīįķļņōŗūų", U"ĀĒĖĢĪĮĶĻŅŌŖŪŲ"},
    {U"ĉċĝġĥħĩĵŋœơŝŧũŭưŵŷșț", U"ĈĊĜĠĤĦĨĴŊŒƠŜŦŨŬƯŴŶȘȚ"},
    run_of(0x1EA1, 0x1EF9, -1, 2),  // Vietnamese
    {U"αβγδεζηθικλμνξοπρστυφχψω", U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"},
    {U"άέήίόύώϊϋ", U"ΆΈΉΊΌΎΏΪΫ"},
    run_of(U'а', U'я', -32),
    {U"ёђѓєѕіїјљњћќўџґ", U"ЁЂЃЄЅІЇЈЉЊЋЌЎЏҐ"},
    {U"ғқңүұһәөҗҳҷӣӯ", U"ҒҚҢҮҰҺӘӨҖҲҶӢӮ"},
    run_of(0x0561, 0x0586, -48),  // Armenian
    run_of(0x05D0, 0x05EA),       // Hebrew
    run_of(0x05B0, 0x05BD),       // its vowel points
    {U"\u0621\u0622\u0623\u0624\u0625\u0626\u0627\u0628\u0629\u062A\u062B\u062C\u062D\u062E\u062F\u0630\u0631"
     U"\u0632\u0633\u0634\u0635\u0636\u0637\u0638\u0639\u063A\u0641\u0642\u0643\u0644\u0645\u0646\u0647\u0648"
     U"\u0649\u064A"},                                                                    // Arabic
    {U"\u0679\u067E\u0686\u0688\u0691\u0698\u06A9\u06AF\u06BA\u06BE\u06C1\u06CC\u06D2"},  // Persian and Urdu
    run_of(0x064B, 0x0652),       // Arabic vowel marks
    run_of(0x0660, 0x0669),       // Arabic digits
    run_of(0x06F0, 0x06F9),       // Persian digits
    run_of(0x0905, 0x0914),       // Devanagari vowels
    run_of(0x0915, 0x0939),       // its consonants
    run_of(0x093E, 0x094D),       // its vowel signs
    run_of(0x0901, 0x0903),       // its nasal signs
    run_of(0x0966, 0x096F),       // its digits
    run_of(0x0E01, 0x0E2E),       // Thai consonants
    run_of(0x0E30, 0x0E39),       // its vowels
    run_of(0x0E40, 0x0E44),       // its leading vowels
    run_of(0x0E47, 0x0E4D),       // its tone marks
    run_of(0x0E50, 0x0E59),       // its digits
    run_of(0x10D0, 0x10F0),       // Georgian
    run_of(0x3041, 0x3093),       // Hiragana
    run_of(0x30A1, 0x30F6),       // Katakana
    run_of(0x4E00, 0x9FA5),       // Chinese characters
    run_of(0xAC00, 0xD7A3),       // Hangul
    run_of(0xFF10, 0xFF19),       // full-width digits
    run_of(0xFF41, 0xFF5A, -32),  // full-width Latin
    run_of(0xFF66, 0xFF9D),       // half-width Katakana
});

struct ListedLetter {
  char32_t character;
  AlphabetPlace place;
};

const std::vector<ListedLetter>& listed_letters() {
  static const std::vector<ListedLetter> letters = [] {
    std::vector<ListedLetter> all;
    for (size_t index = 0; index < kAlphabets.size(); ++index) {
      const Alphabet& alphabet = kAlphabets[index];
      for (uint32_t i = 0; i < alphabet.small.size(); ++i) {
        const auto number = static_cast<uint8_t>(index);
        all.push_back({alphabet.small[i], {i, alphabet.size(), number, false}});
        if (!alphabet.capital.empty())
          all.push_back({alphabet.capital[i], {i, alphabet.size(), number, true}});
      }
    }
    std::ranges::sort(all, {}, &ListedLetter::character);
    return all;
  }();
  return letters;
}

}  // namespace

std::optional<AlphabetPlace> place_in_alphabet(char32_t character) {
  for (size_t index = 0; index < kAlphabets.size(); ++index) {
    if (character < 0x80 && index == 2) return std::nullopt;  // past the two alphabets of ASCII
    const Alphabet& alphabet = kAlphabets[index];
    if (!alphabet.small.empty()) continue;
    for (const bool is_capital : {false, true}) {
      const char32_t small = is_capital ? character - alphabet.to_capital : character;
      if (small < alphabet.first || small > alphabet.last || (small - alphabet.first) % alphabet.step != 0)
        continue;
      return AlphabetPlace{(small - alphabet.first) / alphabet.step, alphabet.size(),
                           static_cast<uint8_t>(index), is_capital};
    }
  }
  const auto letter = std::ranges::lower_bound(listed_letters(), character, {}, &ListedLetter::character);
  if (letter == listed_letters().end() || letter->character != character) return std::nullopt;
  return letter->place;
}

char32_t character_at(const AlphabetPlace& place) {
  const Alphabet& alphabet = kAlphabets[place.alphabet];
  if (!alphabet.small.empty()) return (place.is_capital ? alphabet.capital : alphabet.small)[place.numeral];
  return alphabet.first + place.numeral * alphabet.step + (place.is_capital ? alphabet.to_capital : 0);
}

char32_t alphabet_mark(const AlphabetPlace& place) {
  return character_at({.alphabet = place.alphabet});
}

}  // namespace maskfile::algorithms
