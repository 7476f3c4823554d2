#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "prose/vocabulary.h"

namespace maskfile::prose {

enum class Shape : uint8_t {
  kSmall,        // `word`
  kCapitalised,  // `Word`, `McCoy`, and words of scripts that have no case
  kCapitals,     // `WORD`, `IgG`
  kInitial,      // `W`
  kNumber,       // anything with a digit: `12`, `3rd`, `AB12-7`, `1.250,00`, `2021-03-03`
};

// What stands between a token and the one before it.
enum class Gap : uint8_t {
  kSpace,
  kHyphen,      // alone
  kApostrophe,  // alone
  kDot,         // alone, as in `example.com`
  kPoint,       // and a space
  kComma,       // this and the next two with any spaces
  kColon,       // or `#` or `=`
  kSlash,
  kOther,
  kLine,  // anything with a line end in it, and the start of the text
};

// A word or a number.
struct Token {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint64_t hash = 0;
  WordRoles roles = 0;
  Shape shape = Shape::kSmall;
  Gap gap = Gap::kLine;
  bool opens_sentence = false;  // so any word would have a capital here
  bool is_taken = false;        // by a find

  size_t size() const { return end - begin; }
  bool is(WordRoles any) const { return (roles & any) != 0; }
  bool is_number() const { return shape == Shape::kNumber; }
  bool has_capital() const { return shape != Shape::kSmall && shape != Shape::kNumber; }
};

// Equal for words that differ only in case or in Latin accents. Other characters count like letters.
uint64_t hash_of_word(std::string_view word);

// Appends the tokens from `from` on, and returns where it stopped: at the end of the text, or, so that a huge
// text needs little memory, after some thousands of tokens and then between two sentences if it can.
size_t read_tokens(std::string_view text, size_t from, const Vocabulary& vocabulary,
                   std::vector<Token>& tokens);

}  // namespace maskfile::prose
