#pragma once

#include <string_view>

#include "locales/locale.h"
#include "locales/word_table.h"

namespace maskfile {

// What a locale knows of the words in people's names. Every `word` is a bare_word().
class KnownNames {
 public:
  explicit KnownNames(const Locale& locale);

  // By the locale's lists, else by other_given_names(). `Anna-Lena` counts as `Anna` if it is not listed.
  Sex sex_of(std::string_view word) const;
  // One of the locale's given names, or another country's that is no surname here.
  bool is_mostly_given(std::string_view word) const {
    const uint8_t flags = words_.flags_of(word);
    return (flags & kOwnGiven) != 0 || (flags != 0 && (flags & kSurname) == 0);
  }

 private:
  static constexpr uint8_t kSurname = 4;  // beside the values of Sex
  static constexpr uint8_t kOwnGiven = 8;

  WordTable words_;
};

// The values of a column that tell a person's sex: F, M, female, male and the locale's words and titles.
class SexWords {
 public:
  explicit SexWords(const Locale& locale);

  // `word` is a bare_word().
  Sex sex_of(std::string_view word) const;

 private:
  WordTable words_;
};

}  // namespace maskfile
