#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"
#include "values/date.h"

namespace maskfile {

struct CalendarWords;

inline constexpr std::array<std::string_view, 12> kMonthNames = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
inline constexpr std::array<std::string_view, 7> kWeekdayNames = {
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};

// A date as a file spells it: its text, and which bytes say what. Writing another date replaces those bytes
// and copies the rest, so separators, the time of day and the offset stay as they were.
struct SpelledDate {
  static constexpr size_t kLongestText = 255;

  enum class Unit : uint8_t {
    kYear,
    kMonth,
    kDay,
    kDayOfYear,
    kOrdinal,  // `st` in `1st`
    kWeekday,
    kIsoWeek,  // all of `1984-W11-4`
    kHour,
    kMinute,
    kSecond,
    kFraction,
    kHalfDay,  // AM or PM
    kEpoch,    // all of a count since 1970, which has no entry in `parts`
    kCount,
  };
  enum class Form : uint8_t { kZeroPadded, kSpacePadded, kUnpadded, kShortName, kFullName };
  struct Part {
    Unit unit;
    Form form;
    uint8_t begin;
    uint8_t size;
  };

  static constexpr unsigned bit(Unit unit) { return 1U << static_cast<unsigned>(unit); }
  bool has(Unit unit) const { return (units & bit(unit)) != 0; }
  // False of a month or a year alone, whose `day` is its first.
  bool names_a_day() const { return has(Unit::kDay) || has(Unit::kDayOfYear) || has(Unit::kIsoWeek); }
  // Starts again, on a text that begins with `iso_day` as `yyyy-MM-dd`.
  void set_iso(std::string_view iso_text, Day iso_day) {
    text = iso_text;
    day = iso_day;
    starts_iso = true;
    units = bit(Unit::kDay);
    part_count = 0;
  }

  std::string_view text;
  Day day = 0;                           // as written, whatever the offset
  bool starts_iso = false;               // with `yyyy-MM-dd`, which has no entries in `parts`
  uint8_t midnight_hour = 0;             // 0, 12 or 24, by the clock that the hour is on
  const CalendarWords* words = nullptr;  // that its parts are in; null for English
  unsigned units = 0;
  size_t part_count = 0;
  int64_t ticks_per_day = 0;                                  // if it has kEpoch
  std::array<Part, static_cast<size_t>(Unit::kCount)> parts;  // in the order of their bytes
};

enum class TimeOfDay { kKept, kMidnight };

// Appends `day`, from kFirstDay to kLastDay, spelled as `model` was.
void write_date(Day day, const SpelledDate& model, Buffer& out, TimeOfDay time = TimeOfDay::kKept);

}  // namespace maskfile
