#pragma once

#include <array>
#include <cstdint>
#include <optional>

// The Gregorian calendar from year 1 to 9999. Nothing here knows of locales or time zones.
namespace maskfile {

// Days since 1970-01-01.
using Day = int32_t;
inline constexpr Day kFirstDay = -719162;  // 0001-01-01
inline constexpr Day kLastDay = 2932896;   // 9999-12-31

struct CivilDate {
  int year = 1;
  int month = 1;
  int day = 1;
};

// Nothing if there is no such date. Inline and with no branch on the month, as it runs for every value.
inline std::optional<Day> to_day(const CivilDate& date) {
  static constexpr std::array<std::array<uint16_t, 13>, 2> kDaysBeforeMonth = {
      {{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365},
       {0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366}}};
  const auto leap_years_to = [](unsigned year) { return year / 4 - year / 100 + year / 400; };
  const unsigned years = date.year - 1;
  const unsigned months = date.month - 1;
  if (years >= 9999 || months >= 12) return std::nullopt;
  const auto& before = kDaysBeforeMonth[leap_years_to(years + 1) - leap_years_to(years)];
  if (date.day < 1 || date.day > before[months + 1] - before[months]) return std::nullopt;
  return kFirstDay + static_cast<Day>(years * 365 + leap_years_to(years)) + before[months] + date.day - 1;
}
CivilDate to_civil(Day day);
// Completed on the anniversary; that of 29 February is 1 March in other years. Below 0 if `to` comes first.
int whole_years_between(Day from, Day to);
// From 0 for Monday to 6 for Sunday.
int weekday_of(Day day);
// From 1.
int day_of_year(Day day);

inline constexpr int kIsoDateSize = 10;
// Both work on the kIsoDateSize bytes of `yyyy-MM-dd`.
inline std::optional<Day> parse_iso_day(const char* text) {
  bool valid = text[4] == '-' && text[7] == '-';
  const auto pair_at = [&](int at) {
    const unsigned high = static_cast<unsigned char>(text[at]) - '0';
    const unsigned low = static_cast<unsigned char>(text[at + 1]) - '0';
    valid = valid && high <= 9 && low <= 9;
    return static_cast<int>(high * 10 + low);
  };
  const CivilDate date = {pair_at(0) * 100 + pair_at(2), pair_at(5), pair_at(8)};
  if (!valid) return std::nullopt;
  return to_day(date);
}
void format_iso_day(Day day, char* out);

}  // namespace maskfile
