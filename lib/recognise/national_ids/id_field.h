#pragma once

#include <cstdint>
#include <string_view>

// The pieces that national ids are made of. A field sorts its texts into groups, such as even and odd digits,
// and numbers the texts of each group, so that masking can put another of the same group in its place. Texts
// are capital ASCII letters and digits.
namespace maskfile::national_ids {

struct FieldReading {
  enum class State : uint8_t {
    kOtherShape,  // the id is not of this form
    kSound,
    kUnsound,     // no issuer gives it
    kUnnumbered,  // unsound, like most texts of its shape: a date that does not exist
  };
  State state = State::kOtherShape;
  uint8_t group = 0;
  uint64_t rank = 0;
  uint64_t size = 1;  // of the group; 1 for what is kept
};

struct IdField {
  size_t width = 1;
  FieldReading (*read)(const IdField& field, const char* text) = nullptr;
  // Overwrites a text that gave `was` with number `rank` of its group. Not called for a group of one.
  void (*write)(const IdField& field, const FieldReading& was, uint64_t rank, char* text) = nullptr;
  uint64_t low = 0;
  uint64_t high = 0;
  std::string_view sets;
};

IdField digits(size_t width);
// Sound from `low` to `high`. The other numbers are a second group.
IdField number(size_t width, uint64_t low, uint64_t high);
// One character. `|` parts the groups, and `!` starts the unsound ones: `23456789|!01`.
IdField one_of(std::string_view sets);
// Digits, or one of some characters, that stay as they are.
IdField kept_digits(size_t width, uint64_t low = 0);
IdField kept(std::string_view characters);
// Any characters: where an IdCheck stands, or else what stays.
IdField check_place(size_t width = 1);

// A date's group is the days of the same five years: 1980 to 1984, 1985 to 1989, and so on.
IdField polish_date();   // YYMMDD, with the century in the month
IdField swedish_date();  // YYMMDD, with 60 added to the day in a coordination number
IdField full_date();     // YYYYMMDD
IdField italian_date();  // YY, a letter and DD, with 40 added for a woman
// A year of two digits, within its five.
IdField year_of_five();
// Three digits from 001, any of which may be spelled with a letter, as in italian_date().
IdField italian_number();
// The two letters of a National Insurance number.
IdField british_prefix();
// Ten digits, not starting with 0, of which exactly one occurs two or three times.
IdField german_digits();
// Twelve digits that read the same backwards.
IdField palindrome();

// Of ASCII digits.
inline uint64_t number_in(std::string_view text) {
  uint64_t value = 0;
  for (const char digit : text) value = value * 10 + (digit - '0');
  return value;
}

inline void put_number(uint64_t value, size_t width, char* text) {
  for (size_t at = width; at-- > 0; value /= 10) text[at] = static_cast<char>('0' + value % 10);
}

inline bool are_digits(const char* text, size_t width) {
  bool all = true;
  for (size_t at = 0; at < width; ++at) all &= text[at] >= '0' && text[at] <= '9';
  return all;
}

}  // namespace maskfile::national_ids
