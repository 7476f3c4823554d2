#pragma once

#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "base/text.h"

namespace maskfile::algorithms {

// A result follows an input that is all in one case, and is otherwise left as its list spells it.
enum class LetterStyle : uint8_t { kMixed, kUpper, kLower };

LetterStyle scan_letter_style(std::string_view text);

// A text with no cased letter counts as mixed.
inline LetterStyle letter_style(std::string_view text) {
  if (text.size() > 1 && is_upper(text[0]) && is_lower(text[1])) return LetterStyle::kMixed;
  return scan_letter_style(text);
}

std::string_view in_style(std::string_view text, LetterStyle style, Arena& arena);

}  // namespace maskfile::algorithms
