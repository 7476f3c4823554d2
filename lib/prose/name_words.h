#pragma once

#include <cstdint>

#include "prose/passage.h"

// Whether one word is a name, by its own spelling and the words on either side of it.
namespace maskfile::prose {

enum class Verdict : uint8_t {
  kNo,
  kPerhaps,  // like `Long` at the start of a sentence: only beside a sure one
  kSure,
};

inline constexpr WordRoles kListedName = kListedGivenName | kListedSurname;

// `was_seen`: the word was part of a name earlier in the passage.
Verdict judge_word(const Passage& passage, size_t i, bool was_seen);

// In small letters, and neither an everyday word nor like one. Where nobody uses capitals, it may be a name.
bool is_strange_word(const Passage& passage, size_t i);
// Like `wei` in `wei zhang`: too short or too plain to be a name alone.
bool may_join_strange_word(const Token& token);

bool follows_title(const Passage& passage, size_t i);
// The word that announces token `i` as a name, as in `Name: Hill` or `my name is Hill`; null if none does.
const Token* announcer_of(const Passage& passage, size_t i);
// False at the start of a sentence, in a word of capitals, and in a language whose nouns all have one.
bool has_telling_capital(const Passage& passage, size_t i);

}  // namespace maskfile::prose
