// Titles and suffixes are the only words that stay, and many of them are also somebody's name. So a word's
// spelling never decides alone: it stays only at the edge of the value, and only if enough other words remain
// to be the name. Case never decides, so that a name is divided alike in capitals. The word lists here decide
// masked values, and are frozen like the lists of names.
#include "recognise/person_name.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

using NameKind = NameReader::Kind;
using NameWords = std::span<const NameReader::Word>;

// Up to nine ASCII letters as one number, whatever their case; 0 for any other word.
constexpr uint64_t name_word_code(std::string_view word) {
  if (word.size() > 9) return 0;
  uint64_t code = 0;
  for (const char c : word) {
    if (!is_letter(c) && c != '.') return 0;
    code = code << 5 | (c == '.' ? 31 : c & 31);
  }
  return code;
}

// An open hash table from the codes of the special words to their kinds.
class SpecialNameWords {
 public:
  constexpr SpecialNameWords() {
    add(NameKind::kTitle,
        "capt dame doctor dr dra fr frau herr lt miss mlle mme mr mrs ms mx prof professor rev "
        "revd sgt sir sra srta ");
    add(NameKind::kAnd, "and ");
    add(NameKind::kSuffix, "cpa dds dvm esq iii jnr jr mba ph.d phd snr sr ");
    add(NameKind::kSuffixOrName, "ii iv jd md rn ");
    add(NameKind::kParticle,
        "af av bint de degli dei dem den der des dos ibn las los st ten ter vande vanden "
        "vander vom von zu zum zur ");
    add(NameKind::kParticleOrName, "al bin da das del della di do du el la le lo mac mc san van ");
  }

  constexpr NameKind kind_of(std::string_view word) const {
    return slots_[place_of(name_word_code(word))].second;
  }

 private:
  constexpr size_t place_of(uint64_t code) const {
    size_t place = code * 0x9E3779B97F4A7C15 >> 55;
    while (slots_[place].first != 0 && slots_[place].first != code) place = (place + 1) % slots_.size();
    return place;
  }
  constexpr void add(NameKind kind, std::string_view words) {
    for (size_t begin = 0, end = 0; end < words.size(); ++end) {
      if (words[end] != ' ') continue;
      const uint64_t code = name_word_code(words.substr(begin, end - begin));
      slots_[place_of(code)] = {code, kind};
      begin = end + 1;
    }
  }

  std::array<std::pair<uint64_t, NameKind>, 512> slots_{};
};

// Hyphens and apostrophes, which are part of a word when they stand inside it.
bool joins_name(char32_t c) {
  return c == '-' || c == '\'' || c == '`' || (c >= 0x2010 && c <= 0x2013) || c == 0x2018 || c == 0x2019;
}

bool is_name_comma(char32_t c) {
  return c == ',' || c == 0x060C || c == 0x3001 || c == 0xFF0C;
}

// Only spaces and punctuation that are known as such part words. Any other symbol might spell a name.
bool is_in_name(char32_t c) {
  if (c < 0x80) return is_alphanumeric(static_cast<char>(c));
  const bool joiner = c == 0x200C || c == 0x200D;
  return !(c == 0xA0 || c == 0xAB || c == 0xB7 || c == 0xBB || (c >= 0x2000 && c <= 0x206F && !joiner) ||
           c == 0x3000 || c == 0x30FB || is_name_comma(c));
}

// One letter of a script with capitals, and any accents on it.
bool is_initial(std::string_view word) {
  if (word.size() > 1 && is_alphanumeric(word[1])) return false;
  size_t at = 0;
  const char32_t first = utf8::next(word, at);
  while (at < word.size()) {
    const char32_t mark = utf8::next(word, at);
    if (mark < 0x300 || mark > 0x36F) return false;
  }
  return unicode::is_upper(first) || unicode::is_lower(first);
}

size_t end_of_name_word(std::string_view name, size_t at) {
  if (to_lower(name[at]) == 'p' && equal_ignoring_case(name.substr(at, 4), "ph.d") &&
      (at + 4 == name.size() || name[at + 4] == '.')) {
    return at + 4;
  }
  size_t end = at;
  while (at < name.size()) {
    if (is_letter(name[at])) {
      end = ++at;
    } else if (const char32_t c = utf8::next(name, at); is_in_name(c)) {
      end = at;
    } else if (!joins_name(c)) {
      break;
    }
  }
  return end;
}

void split_name(std::string_view name, std::vector<NameReader::Word>& words) {
  static constexpr SpecialNameWords kSpecial;
  bool after_comma = false;
  for (size_t at = 0; at < name.size();) {
    const size_t begin = at;
    const char32_t c = utf8::next(name, at);
    after_comma |= is_name_comma(c);
    if (!is_in_name(c)) continue;
    at = end_of_name_word(name, begin);
    const std::string_view word = name.substr(begin, at - begin);
    words.push_back({word, is_initial(word) ? NameKind::kInitial : kSpecial.kind_of(word), after_comma});
    after_comma = false;
  }
}

// A title needs a name after it: in `Miss, Ida` and `Dame Jr` it is the surname.
NameWords without_titles(NameWords words) {
  for (bool first = true; words.size() > 1 && !words[1].after_comma; first = false) {
    if (words[1].kind == NameKind::kSuffix || words[1].kind == NameKind::kSuffixOrName) break;
    const bool joins_titles = !first && words[0].kind == NameKind::kAnd && words[1].kind == NameKind::kTitle;
    if (words[0].kind != NameKind::kTitle && !joins_titles) break;
    words = words.subspan(1);
  }
  return words;
}

bool ends_in_medical_degree(NameWords words) {
  if (words.size() < 4) return false;
  const NameWords last = words.last(2);
  return last[0].after_comma && equal_ignoring_case(last[0].text, "m") && !last[1].after_comma &&
         equal_ignoring_case(last[1].text, "d") &&
         std::ranges::count(words, NameKind::kName, &NameReader::Word::kind) >= 2;
}

// A suffix needs a word before it, or two if it could be the given name in `Fenn, JR` or a surname.
NameWords without_suffixes(NameWords words) {
  auto names = std::ranges::count(words, NameKind::kName, &NameReader::Word::kind);
  names += std::ranges::count(words, NameKind::kParticleOrName, &NameReader::Word::kind);
  for (; words.size() > 1; words = words.first(words.size() - 1)) {
    if (ends_in_medical_degree(words)) {  // `, M.D.` is two words
      words = words.first(words.size() - 1);
      continue;
    }
    const NameReader::Word& last = words.back();
    const bool plain = last.kind == NameKind::kSuffix && (!last.after_comma || words.size() > 2);
    if (!plain && (last.kind != NameKind::kSuffixOrName || names < 2)) break;
  }
  return words;
}

void add_given_names(NameWords words, std::vector<NamePart>& parts) {
  for (const NameReader::Word& word : words) {
    parts.push_back(
        {word.text, word.kind == NameKind::kInitial ? NamePart::Role::kInitial : NamePart::Role::kGiven});
  }
}

void add_surname(NameWords words, std::vector<NamePart>& parts) {
  if (words.size() == 1 && words[0].kind == NameKind::kInitial) return add_given_names(words, parts);
  const std::string_view last = words.back().text;
  parts.push_back({{words.front().text.data(), last.data() + last.size()}, NamePart::Role::kSurname});
}

// The surname is the last word that is no initial, with the particles before it.
void add_in_spoken_order(NameWords words, bool titled, std::vector<NamePart>& parts) {
  size_t end = words.size();
  while (end > 0 && words[end - 1].kind == NameKind::kInitial) --end;
  if (end == 0 || (end == 1 && !titled)) return add_given_names(words, parts);
  size_t begin = end - 1;
  while (begin > 0 && (words[begin - 1].kind == NameKind::kParticle ||
                       words[begin - 1].kind == NameKind::kParticleOrName)) {
    --begin;
  }
  // `Van Morrison` has a given name, where `van der Berg` and `Mr van Dyke` have none.
  if (begin == 0 && end > 1 && !titled && words[0].kind == NameKind::kParticleOrName &&
      words[1].kind != NameKind::kParticle) {
    begin = 1;
  }
  add_given_names(words.first(begin), parts);
  add_surname(words.subspan(begin, end - begin), parts);
  add_given_names(words.subspan(end), parts);
}

}  // namespace

void NameReader::read(std::string_view name, std::vector<NamePart>& parts) {
  constexpr size_t kLongestDivided = 1000;  // no name is longer, and millions of parts would take a gigabyte
  if (name.size() > kLongestDivided) return parts.push_back({name, NamePart::Role::kGiven});
  words_.clear();
  split_name(name, words_);
  if (words_.empty()) return;
  const NameWords untitled = without_titles(words_);
  const NameWords words = without_suffixes(untitled);
  const auto comma = std::ranges::find(words.subspan(1), true, &Word::after_comma);
  if (comma == words.end()) return add_in_spoken_order(words, untitled.size() < words_.size(), parts);
  add_surname(without_suffixes({words.begin(), comma}), parts);
  add_given_names(without_titles({comma, words.end()}), parts);
}

}  // namespace maskfile
