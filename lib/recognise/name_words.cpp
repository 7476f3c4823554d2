#include "recognise/name_words.h"

#include <array>
#include <utility>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "locales/plain_letters.h"

namespace maskfile {
namespace {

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
  SpecialNameWords() {
    add(NameWord::Kind::kTitle, "titles.txt");
    add(NameWord::Kind::kAnd, "conjunctions.txt");
    add(NameWord::Kind::kSuffix, "suffixes.txt");
    add(NameWord::Kind::kSuffixOrName, "suffixes_or_names.txt");
    add(NameWord::Kind::kParticle, "particles.txt");
    add(NameWord::Kind::kParticleOrName, "particles_or_names.txt");
  }

  NameWord::Kind kind_of(std::string_view word) const {
    return slots_[place_of(name_word_code(word))].second;
  }

 private:
  size_t place_of(uint64_t code) const {
    size_t place = code * 0x9E3779B97F4A7C15 >> 55;
    while (slots_[place].first != 0 && slots_[place].first != code) place = (place + 1) % slots_.size();
    return place;
  }
  void add(NameWord::Kind kind, std::string_view file) {
    const std::string_view words = embedded_text(name_word_files(), file);
    for (size_t begin = 0, end = 0; end < words.size(); ++end) {
      if (words[end] != '\n') continue;
      const uint64_t code = name_word_code(words.substr(begin, end - begin));
      slots_[place_of(code)] = {code, kind};
      begin = end + 1;
    }
  }

  std::array<std::pair<uint64_t, NameWord::Kind>, 512> slots_{};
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

// A locale's word has these beside the values of Sex.
constexpr uint8_t kLocalTitle = 4;
constexpr uint8_t kLocalLaterTitle = 8;  // only after another, as in `Dr. phil.`
constexpr uint8_t kLocalSuffix = 16;
constexpr uint8_t kLocalParticle = 32;

}  // namespace

void split_name(std::string_view name, std::vector<NameWord>& words) {
  static const SpecialNameWords kSpecial;
  bool after_comma = false;
  for (size_t at = 0; at < name.size();) {
    const size_t begin = at;
    const char32_t c = utf8::next(name, at);
    after_comma |= is_name_comma(c);
    if (!is_in_name(c)) continue;
    at = end_of_name_word(name, begin);
    const std::string_view word = name.substr(begin, at - begin);
    words.push_back(
        {word, is_initial(word) ? NameWord::Kind::kInitial : kSpecial.kind_of(word), after_comma});
    after_comma = false;
  }
}

LocalNameWords::LocalNameWords(const Locale& locale) {
  const PlainLetters plain(locale);
  Arena arena;
  const auto add = [&](LocaleList list, uint8_t flags) {
    for (const std::string_view word : locale.list(list)) {
      const uint8_t own = list == LocaleList::kTitles && is_lower(word[0]) ? kLocalLaterTitle : flags;
      words_.add(bare_word(word, arena), own);
      words_.add(bare_word(plain.spell(word, arena), arena), own);
    }
  };
  add(LocaleList::kFemaleTitles, kLocalTitle | static_cast<uint8_t>(Sex::kFemale));
  add(LocaleList::kMaleTitles, kLocalTitle | static_cast<uint8_t>(Sex::kMale));
  add(LocaleList::kTitles, kLocalTitle);
  add(LocaleList::kSuffixes, kLocalSuffix);
  add(LocaleList::kParticles, kLocalParticle);
}

void LocalNameWords::mark(std::string_view name, std::vector<NameWord>& words, Arena& arena) const {
  using Kind = NameWord::Kind;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view after = name.substr(words[i].text.data() + words[i].text.size() - name.data());
    // `Sig.ra` is one title.
    if (after.starts_with('.') && i + 1 < words.size() && words[i + 1].text.data() == after.data() + 1) {
      const std::string_view both(words[i].text.data(), words[i].text.size() + 1 + words[i + 1].text.size());
      if ((words_.flags_of(bare_word(both, arena)) & kLocalTitle) != 0) {
        words[i].text = both;
        words.erase(words.begin() + static_cast<ptrdiff_t>(i) + 1);
      }
    }
    NameWord& word = words[i];
    word.bare = bare_word(word.text, arena);
    const uint8_t flags = words_.flags_of(word.bare);
    const bool is_letter_alone = word.kind == Kind::kInitial;
    const bool follows_title = i > 0 && words[i - 1].kind == Kind::kTitle;
    if ((flags & kLocalTitle) != 0 ? !is_letter_alone || i == 0
                                   : (flags & kLocalLaterTitle) != 0 && follows_title) {
      // `Sr` is a title at the start, and a suffix elsewhere.
      if (word.kind != Kind::kSuffix || i == 0 || follows_title) word.kind = Kind::kTitle;
      word.sex = (flags & 3) == 3 ? Sex::kUnknown : static_cast<Sex>(flags & 3);
    } else if ((flags & kLocalSuffix) != 0 && word.kind == Kind::kName) {
      word.kind = Kind::kSuffixOrName;
    } else if ((flags & kLocalParticle) != 0 &&
               (is_letter_alone ? after.starts_with(' ') : word.kind == Kind::kName)) {
      word.kind = is_letter_alone ? Kind::kParticleOrName : Kind::kParticle;
    }
  }
}

}  // namespace maskfile
