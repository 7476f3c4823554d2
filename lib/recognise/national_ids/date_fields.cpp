#include <algorithm>
#include <array>

#include "base/text.h"
#include "recognise/national_ids/id_field.h"
#include "values/date.h"

namespace maskfile::national_ids {
namespace {

// Italy parts two people who would have the same code by writing some of its digits as these letters.
constexpr std::string_view kItalianDigits = "LMNPQRSTUV";
constexpr std::string_view kItalianMonths = "ABCDEHLMPRST";

int pair_in(const char* text) {
  return static_cast<int>(number_in({text, 2}));
}

Day first_day_of_five(int year) {
  return to_day({std::max(year - year % 5, 1), 1, 1}).value_or(0);
}

// The group leaves out the century, so that a date moves alike with it and without.
FieldReading read_birth_date(const CivilDate& date) {
  const std::optional<Day> day = to_day(date);
  if (!day) return {FieldReading::State::kUnnumbered};
  const Day first = first_day_of_five(date.year);
  const Day last = to_day({date.year - date.year % 5 + 4, 12, 31}).value_or(0);
  return {FieldReading::State::kSound, static_cast<uint8_t>(date.year % 100 / 5),
          static_cast<uint64_t>(*day - first), static_cast<uint64_t>(last - first + 1)};
}

CivilDate birth_date_beside(int year, uint64_t rank) {
  return to_civil(first_day_of_five(year) + static_cast<Day>(rank));
}

// `added` is what the id adds to the month or the day, which stays.
void put_birth_date(const CivilDate& date, int added, char* text) {
  put_number(date.year % 100 * 10000 + date.month * 100 + date.day + added, 6, text);
}

int polish_year(const char* text) {
  constexpr std::array kCenturies{1900, 2000, 2100, 2200, 1800};
  return kCenturies[pair_in(text + 2) / 20] + pair_in(text);
}

// -1 if a character is neither a digit nor a letter for one.
int italian_number_in(std::string_view text) {
  int value = 0;
  for (const char c : text) {
    const size_t digit = is_digit(c) ? c - '0' : kItalianDigits.find(c);
    if (digit == kItalianDigits.npos) return -1;
    value = value * 10 + static_cast<int>(digit);
  }
  return value;
}

void put_italian_number(uint64_t value, size_t width, char* text) {
  for (size_t at = width; at-- > 0; value /= 10) {
    text[at] = is_digit(text[at]) ? static_cast<char>('0' + value % 10) : kItalianDigits[value % 10];
  }
}

}  // namespace

IdField polish_date() {
  const auto read = [](const IdField&, const char* text) {
    if (!are_digits(text, 6)) return FieldReading{};
    return read_birth_date({polish_year(text), pair_in(text + 2) % 20, pair_in(text + 4)});
  };
  const auto write = [](const IdField&, const FieldReading&, uint64_t rank, char* text) {
    put_birth_date(birth_date_beside(polish_year(text), rank), pair_in(text + 2) / 20 * 2000, text);
  };
  return {6, read, write};
}

IdField swedish_date() {
  const auto read = [](const IdField&, const char* text) {
    if (!are_digits(text, 6)) return FieldReading{};
    return read_birth_date({2000 + pair_in(text), pair_in(text + 2), pair_in(text + 4) % 60});
  };
  const auto write = [](const IdField&, const FieldReading&, uint64_t rank, char* text) {
    put_birth_date(birth_date_beside(2000 + pair_in(text), rank), pair_in(text + 4) / 60 * 60, text);
  };
  return {6, read, write};
}

IdField full_date() {
  const auto read = [](const IdField&, const char* text) {
    if (!are_digits(text, 8)) return FieldReading{};
    return read_birth_date({100 * pair_in(text) + pair_in(text + 2), pair_in(text + 4), pair_in(text + 6)});
  };
  const auto write = [](const IdField&, const FieldReading&, uint64_t rank, char* text) {
    put_birth_date(birth_date_beside(100 * pair_in(text) + pair_in(text + 2), rank), 0, text + 2);
  };
  return {8, read, write};
}

IdField italian_date() {
  const auto read = [](const IdField&, const char* text) {
    const int year = italian_number_in({text, 2});
    const int day = italian_number_in({text + 3, 2});
    // Checks disagree on whether a day from 80 up is valid, so no result has one.
    if (year < 0 || day < 0 || day >= 80 || !is_upper(text[2])) return FieldReading{};
    return read_birth_date({2000 + year, static_cast<int>(kItalianMonths.find(text[2]) + 1), day % 40});
  };
  const auto write = [](const IdField&, const FieldReading&, uint64_t rank, char* text) {
    const CivilDate date = birth_date_beside(2000 + italian_number_in({text, 2}), rank);
    put_italian_number(date.year, 2, text);
    text[2] = kItalianMonths[date.month - 1];
    put_italian_number(date.day + italian_number_in({text + 3, 2}) / 40 * 40, 2, text + 3);
  };
  return {5, read, write};
}

IdField year_of_five() {
  const auto read = [](const IdField&, const char* text) {
    if (!are_digits(text, 2)) return FieldReading{};
    const uint64_t year = number_in({text, 2});
    return FieldReading{FieldReading::State::kSound, static_cast<uint8_t>(year / 5), year % 5, 5};
  };
  const auto write = [](const IdField&, const FieldReading& was, uint64_t rank, char* text) {
    put_number(uint64_t{5} * was.group + rank, 2, text);
  };
  return {2, read, write};
}

IdField italian_number() {
  const auto read = [](const IdField&, const char* text) {
    const int value = italian_number_in({text, 3});
    if (value < 0) return FieldReading{};
    if (value == 0) return FieldReading{FieldReading::State::kUnsound};
    return FieldReading{FieldReading::State::kSound, 0, static_cast<uint64_t>(value - 1), 999};
  };
  const auto write = [](const IdField&, const FieldReading&, uint64_t rank, char* text) {
    put_italian_number(rank + 1, 3, text);
  };
  return {3, read, write};
}

}  // namespace maskfile::national_ids
