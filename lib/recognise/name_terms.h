#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recognise/vocabulary.h"

namespace maskfile {

struct NameTerm {
  std::string text;                      // in plain spelling
  const VocabularyTerm* term = nullptr;  // null if no vocabulary has it
  bool is_guess = false;                 // it was found inside a longer word, perhaps by chance
};

// Cuts a field's name into the longest terms that the vocabularies know, and what lies between them.
std::vector<NameTerm> terms_of_name(std::string_view name);

// Chinese, Japanese and Korean, whose words have no gaps to go by.
constexpr bool is_east_asian(char32_t character) {
  return character >= 0x2E80 && character < 0x40000;
}

}  // namespace maskfile
