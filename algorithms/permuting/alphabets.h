#pragma once

#include <cstdint>
#include <optional>

// The sets of letters and digits within which `fpe` with the alphabet "unicode" exchanges characters. They
// are written out, not taken from Unicode's data, so that results never change. All members of a set take the
// same number of bytes in UTF-8.
namespace maskfile::algorithms {

struct AlphabetPlace {
  uint32_t numeral = 0;  // the character's place in its alphabet
  uint32_t radix = 0;    // the size of that alphabet
  uint8_t alphabet = 0;
  bool is_capital = false;
};

// Nothing for a character that is in no alphabet.
std::optional<AlphabetPlace> place_in_alphabet(char32_t character);
char32_t character_at(const AlphabetPlace& place);
// The first small letter of the place's alphabet, which names the alphabet in a tweak.
char32_t alphabet_mark(const AlphabetPlace& place);

}  // namespace maskfile::algorithms
