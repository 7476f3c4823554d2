#pragma once

#include <cstdint>
#include <string_view>

// What `verify` knows of words, from the lists in lib/verify/words. Every word is given in lower case.
namespace maskfile::verify {

enum class WordList : uint8_t {
  kPlaceholders,
  kTitles,
  kNamedAfterPeople,
  kTimeZoneAreas,
  kFieldsOfThings,
  kFieldsOfRegions,
};

bool is_in(WordList list, std::string_view word);
// A word such as `baker` or `will`, whoever may also have it as a name.
bool is_everyday_word(std::string_view word);

}  // namespace maskfile::verify
