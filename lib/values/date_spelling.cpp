#include "values/date_spelling.h"

#include <algorithm>

#include "base/text.h"
#include "values/calendar_words.h"
#include "values/epoch.h"

namespace maskfile {
namespace {

void append_date_number(int number, size_t width, char filler, Buffer& out) {
  size_t size = 1;
  for (int rest = number; rest >= 10; rest /= 10) ++size;
  if (width > size) out.append(width - size, filler);
  for (char* digit = out.extend(size) + size; size-- != 0; number /= 10) {
    *--digit = static_cast<char>('0' + number % 10);
  }
}

// In the case of `model`: capitals, small letters, or a capital first.
void append_date_word(std::string_view word, std::string_view model, Buffer& out) {
  for (size_t i = 0; i < word.size(); ++i) {
    out.push_back(is_upper(model[std::min<size_t>(i, 1)]) ? to_upper(word[i]) : to_lower(word[i]));
  }
}

std::string_view ordinal_suffix(int day) {
  if (day / 10 == 1 || day % 10 > 3) return "th";
  return std::array<std::string_view, 4>{"th", "st", "nd", "rd"}[day % 10];
}

void append_iso_week(Day day, bool dashes, Buffer& out) {
  // A week belongs to the year that holds its Thursday.
  const Day thursday = day - weekday_of(day) + 3;
  append_date_number(to_civil(thursday).year, 4, '0', out);
  out.append(dashes ? "-W" : "W");
  append_date_number((day_of_year(thursday) + 6) / 7, 2, '0', out);
  if (dashes) out.push_back('-');
  append_date_number(weekday_of(day) + 1, 1, '0', out);
}

void append_date_part(Day day, const CivilDate& date, const SpelledDate& model, SpelledDate::Part part,
                      Buffer& out) {
  using Unit = SpelledDate::Unit;
  using Form = SpelledDate::Form;
  const std::string_view was = model.text.substr(part.begin, part.size);
  const auto number = [&](int value) {
    append_date_number(value, part.form == Form::kUnpadded ? 1 : part.size,
                       part.form == Form::kSpacePadded ? ' ' : '0', out);
  };
  const auto name = [&](std::string_view full) {
    if (part.form == Form::kFullName) return append_date_word(full, was, out);
    // `Sept` and `Thurs` stay as long as they are still right.
    const bool same = equal_ignoring_case(full.substr(0, was.size()), was);
    append_date_word(full.substr(0, same ? was.size() : 3), was, out);
  };
  const CalendarWords* const local = model.words;
  const auto local_name = [&](const CalendarWords::Words& words, int value) {
    const bool is_full = part.form == Form::kFullName;
    // `Jänner` and `Mrz` stay as long as they are still right.
    const CalendarWords::Word* const same = CalendarWords::find(words, was, is_full);
    (same != nullptr && same->number == value ? *same : CalendarWords::usual(words, value, is_full))
        .append_like(was, out);
  };
  switch (part.unit) {
    case Unit::kYear:
      return number(part.size == 2 ? date.year % 100 : date.year);
    case Unit::kMonth:
      if (is_digit(was.back())) return number(date.month);
      return local != nullptr ? local_name(local->months, date.month) : name(kMonthNames[date.month - 1]);
    case Unit::kDay:
      return number(date.day);
    case Unit::kDayOfYear:
      return number(day_of_year(day));
    case Unit::kOrdinal:
      if (local != nullptr) return out.append(date.day == 1 ? was : "");
      return append_date_word(ordinal_suffix(date.day), was, out);
    case Unit::kWeekday:
      return local != nullptr ? local_name(local->weekdays, weekday_of(day) + 1)
                              : name(kWeekdayNames[weekday_of(day)]);
    case Unit::kIsoWeek:
      return append_iso_week(day, was[4] == '-', out);
    case Unit::kHour:
      return number(model.midnight_hour);
    case Unit::kHalfDay:
      out.push_back(is_upper(was[0]) ? 'A' : 'a');
      return out.append(was.substr(1));
    default:
      return number(0);
  }
}

}  // namespace

void write_date(Day day, const SpelledDate& model, Buffer& out, TimeOfDay time) {
  if (model.has(SpelledDate::Unit::kEpoch)) return write_epoch(day, model, out, time);
  size_t copied = 0;
  if (model.starts_iso) {
    format_iso_day(day, out.extend(kIsoDateSize));
    copied = kIsoDateSize;
  }
  if (model.part_count != 0) {
    const CivilDate date = to_civil(day);
    for (size_t i = 0; i < model.part_count; ++i) {
      const SpelledDate::Part part = model.parts[i];
      if (part.unit >= SpelledDate::Unit::kHour && time == TimeOfDay::kKept) continue;
      out.append(model.text.substr(copied, part.begin - copied));
      append_date_part(day, date, model, part, out);
      copied = part.begin + part.size;
    }
  }
  out.append(model.text.substr(copied));
}

}  // namespace maskfile
