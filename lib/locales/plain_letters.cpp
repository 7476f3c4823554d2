#include "locales/plain_letters.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

// The letter under each character from U+00C0; a space for the two signs among them.
constexpr std::string_view kLettersUnderAccents =
    "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTsaaaaaaaceeeeiiiidnooooo ouuuuyty"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
constexpr std::pair<char32_t, char> kSecondPlainLetters[] = {{U'Æ', 'E'}, {U'æ', 'e'}, {U'Þ', 'H'},
                                                             {U'þ', 'h'}, {U'ß', 's'}, {U'Ĳ', 'J'},
                                                             {U'ĳ', 'j'}, {U'Œ', 'E'}, {U'œ', 'e'}};

}  // namespace

PlainLetters::PlainLetters() {
  for (size_t i = 0; i < spellings_.size(); ++i) {
    if (kLettersUnderAccents[i] != ' ') spellings_[i] = {{kLettersUnderAccents[i]}, 1};
  }
  for (const auto& [character, second] : kSecondPlainLetters) {
    Spelling& spelling = spellings_[character - kFirst];
    spelling.letters[spelling.size++] = second;
  }
}

PlainLetters::PlainLetters(const Locale& locale) : PlainLetters() {
  Arena arena;
  for (const std::string_view entry : locale.list(LocaleList::kPlainLetters)) {
    size_t at = 0;
    const char32_t small = utf8::next(entry, at);
    const std::string_view letters = entry.substr(std::min(at + 1, entry.size()));
    if (small - kFirst >= spellings_.size() || !entry.substr(at).starts_with('=') || letters.empty() ||
        letters.size() > 3 || !std::ranges::all_of(letters, is_lower)) {
      locale.fail(LocaleList::kPlainLetters,
                  "must give a small Latin letter and up to three ASCII ones in each entry, as in ü=ue");
    }
    Spelling& spelling = spellings_[small - kFirst];
    spelling.size = static_cast<uint8_t>(letters.copy(spelling.letters.data(), letters.size()));

    size_t start = 0;
    const char32_t capital = utf8::next(unicode::upper(entry.substr(0, at), arena), start);
    if (capital == small || capital - kFirst >= spellings_.size()) continue;
    spellings_[capital - kFirst] = spelling;
    std::ranges::transform(spelling.letters, spellings_[capital - kFirst].letters.begin(), to_upper);
  }
}

std::string_view PlainLetters::spell(std::string_view text, Arena& arena) const {
  if (utf8::is_ascii(text)) return text;
  char* const out = arena.allocate(2 * text.size());
  size_t size = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    const char32_t character = utf8::next(text, at);
    if (character - kFirst >= spellings_.size() || spellings_[character - kFirst].size == 0) {
      size += text.copy(out + size, at - begin, begin);
      continue;
    }
    // `Ü` is `Ue` before a small letter, and `UE` elsewhere.
    const Spelling& spelling = spellings_[character - kFirst];
    const bool starts_word = at < text.size() && is_lower(text[at]);
    for (size_t i = 0; i < spelling.size; ++i) {
      out[size++] = i != 0 && starts_word ? to_lower(spelling.letters[i]) : spelling.letters[i];
    }
  }
  return {out, size};
}

std::string_view bare_word(std::string_view text, Arena& arena) {
  static const PlainLetters kWithoutAccents;
  return kWithoutAccents.spell(unicode::fold(text, arena), arena);
}

}  // namespace maskfile
