#include "algorithms/choosing/letter_style.h"

#include "base/unicode.h"
#include "base/utf8.h"
#include "crypto/block.h"

namespace maskfile::algorithms {
namespace {

LetterStyle style_with(bool has_upper, bool has_lower) {
  if (has_upper == has_lower) return LetterStyle::kMixed;
  return has_upper ? LetterStyle::kUpper : LetterStyle::kLower;
}

// Do these ASCII bytes hold one of the 26 letters from `a`?
bool has_letter_from(BlockWords words, char a) {
  const auto letters = [a](uint64_t word) {
    return (word + (0x80 - a) * kEachByte) & ~(word + (0x80 - 26 - a) * kEachByte);
  };
  return ((letters(words.low) | letters(words.high)) & 0x80 * kEachByte) != 0;
}

}  // namespace

LetterStyle scan_letter_style(std::string_view text) {
  // Older systems write every name in capitals, so short ASCII has a way without a loop.
  if (text.size() <= sizeof(BlockWords) && utf8::is_ascii(text)) {
    const BlockWords words = load_partial_block(text.data(), text.size());
    return style_with(has_letter_from(words, 'A'), has_letter_from(words, 'a'));
  }
  bool has_upper = false;
  bool has_lower = false;
  for (size_t at = 0; at < text.size() && !(has_upper && has_lower);) {
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      has_upper |= is_upper(text[at]);
      has_lower |= is_lower(text[at++]);
    } else {
      const char32_t character = utf8::next(text, at);
      has_upper |= unicode::is_upper(character);
      // Capitals often keep the sharp s, as in STRAßE.
      has_lower |= unicode::is_lower(character) && character != U'ß';
    }
  }
  return style_with(has_upper, has_lower);
}

std::string_view in_style(std::string_view text, LetterStyle style, Arena& arena) {
  if (style == LetterStyle::kMixed) return text;
  return style == LetterStyle::kUpper ? unicode::upper(text, arena) : unicode::lower(text, arena);
}

}  // namespace maskfile::algorithms
