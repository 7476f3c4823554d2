#include "values/date.h"

#include <array>
#include <chrono>
#include <cstring>

namespace maskfile {
namespace {

constexpr auto kDigitPairs = [] {
  std::array<std::array<char, 2>, 100> pairs{};
  for (int i = 0; i < 100; ++i) pairs[i] = {static_cast<char>('0' + i / 10), static_cast<char>('0' + i % 10)};
  return pairs;
}();

}  // namespace

CivilDate to_civil(Day day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day()))};
}

int whole_years_between(Day from, Day to) {
  const CivilDate start = to_civil(from);
  const CivilDate end = to_civil(to);
  const bool anniversary_is_ahead = end.month != start.month ? end.month < start.month : end.day < start.day;
  return end.year - start.year - (anniversary_is_ahead ? 1 : 0);
}

int weekday_of(Day day) {
  return (day - kFirstDay) % 7;
}

int day_of_year(Day day) {
  return day - to_day({to_civil(day).year, 1, 1}).value_or(day) + 1;
}

void format_iso_day(Day day, char* out) {
  const CivilDate date = to_civil(day);
  const auto year = static_cast<unsigned>(date.year);
  std::memcpy(out, kDigitPairs[year / 100].data(), 2);
  std::memcpy(out + 2, kDigitPairs[year % 100].data(), 2);
  std::memcpy(out + 5, kDigitPairs[date.month].data(), 2);
  std::memcpy(out + 8, kDigitPairs[date.day].data(), 2);
  out[4] = out[7] = '-';
}

}  // namespace maskfile
