#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "locales/locale.h"

namespace maskfile {

// Spells the Latin letters from U+00C0 to U+017F in ASCII, and leaves all other characters. A result is
// either the text itself or lives in the arena.
class PlainLetters {
 public:
  // Accents are dropped: `é` is `e`, `ß` is `ss`.
  PlainLetters();
  // But for the locale's own ways, such as `ue` for `ü`.
  explicit PlainLetters(const Locale& locale);

  std::string_view spell(std::string_view text, Arena& arena) const;

 private:
  static constexpr char32_t kFirst = 0xC0;
  struct Spelling {
    std::array<char, 3> letters{};
    uint8_t size = 0;  // 0 for what is no letter
  };
  std::array<Spelling, 0x180 - kFirst> spellings_;
};

// With case and accents folded away, so that `JOSE` and `José` are equal.
std::string_view bare_word(std::string_view text, Arena& arena);

}  // namespace maskfile
