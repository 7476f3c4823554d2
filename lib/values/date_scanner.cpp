#include "values/date_scanner.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "values/calendar_words.h"

namespace maskfile {
namespace {

constexpr auto kZoneAbbreviations = std::to_array<std::string_view>(
    {"UTC",  "GMT",  "UT",   "EST",  "EDT", "CST", "CDT", "MST",  "MDT", "PST",  "PDT",  "AST",  "ADT",
     "NST",  "NDT",  "AKST", "AKDT", "HST", "BST", "WET", "WEST", "CET", "CEST", "EET",  "EEST", "MSK",
     "IST",  "PKT",  "ICT",  "WIB",  "SGT", "HKT", "PHT", "JST",  "KST", "AEST", "AEDT", "ACST", "ACDT",
     "AWST", "NZST", "NZDT", "SAST", "WAT", "CAT", "EAT", "BRT",  "ART", "GST",  "IDT",  "TRT"});
constexpr auto kZoneAreas = std::to_array<std::string_view>(
    {"Africa/", "America/", "Antarctica/", "Arctic/", "Asia/", "Atlantic/", "Australia/", "Europe/",
     "Indian/", "Pacific/", "Etc/", "US/", "Canada/"});

// Two-digit years stand for this year and the 99 after it.
constexpr int kFirstTwoDigitYear = 1950;

template <class Test>
std::string_view leading_run(std::string_view text, Test test) {
  return text.substr(0, std::ranges::find_if_not(text, test) - text.begin());
}

int date_digits_value(std::string_view digits) {
  int value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return value;
}

size_t common_letters(std::string_view a, std::string_view b) {
  size_t size = 0;
  while (size < a.size() && size < b.size() && to_lower(a[size]) == to_lower(b[size])) ++size;
  return size;
}

}  // namespace

DateScanner::DateScanner(std::string_view text, SpelledDate& date, const CalendarWords* words) : date_(date) {
  date.words = words;
  date.text = text;
  date.starts_iso = false;
  date.midnight_hour = 0;
  date.units = 0;
  date.part_count = 0;
}

size_t DateScanner::digits() const {
  size_t end = at_;
  while (end < date_.text.size() && is_digit(date_.text[end])) ++end;
  return end - at_;
}

bool DateScanner::note(Unit unit, Form form, size_t size, int value) {
  if (has(unit)) return false;
  date_.units |= SpelledDate::bit(unit);
  date_.parts[date_.part_count++] = {unit, form, static_cast<uint8_t>(at_), static_cast<uint8_t>(size)};
  values_[static_cast<size_t>(unit)] = value;
  at_ += size;
  return true;
}

bool DateScanner::take(char byte) {
  if (at_end() || next() != byte) return false;
  ++at_;
  return true;
}

bool DateScanner::take(std::string_view literal) {
  if (common_letters(rest(), literal) != literal.size()) return false;
  at_ += literal.size();
  return true;
}

bool DateScanner::take_one_of(std::string_view bytes) {
  return std::ranges::count(bytes, next()) != 0 && take(next());
}

bool DateScanner::space() {
  return take(' ') || take("\u202F") || take("\u00A0");
}

bool DateScanner::iso_date() {
  const auto day = date_.text.size() >= kIsoDateSize ? parse_iso_day(date_.text.data()) : std::nullopt;
  if (!day) return false;
  date_.set_iso(date_.text, *day);
  at_ = kIsoDateSize;
  return true;
}

bool DateScanner::iso_week_date() {
  const std::string_view shape = rest().size() > 4 && rest()[4] == '-' ? "9999-W99-9" : "9999W999";
  const std::string_view text = rest().substr(0, shape.size());
  if (!std::ranges::equal(text, shape,
                          [](char c, char wanted) { return (is_digit(c) ? '9' : c) == wanted; })) {
    return false;
  }
  const int year = date_digits_value(text.substr(0, 4));
  const int week = date_digits_value(text.substr(shape.find('W') + 1, 2));
  const int weekday = text.back() - '1';
  const auto in_first_week = to_day({year, 1, 4});
  if (!in_first_week || weekday < 0 || weekday > 6) return false;
  const Day monday = *in_first_week - weekday_of(*in_first_week) + 7 * (week - 1);
  if (to_civil(monday + 3).year != year || monday + weekday > kLastDay) return false;
  return note(Unit::kIsoWeek, Form::kZeroPadded, text.size(), monday + weekday);
}

bool DateScanner::number(Unit unit, size_t size, Form form) {
  const std::string_view text = rest().substr(0, size);
  if (size == 0 || text.size() != size) return false;
  int value = 0;
  for (const char digit : text) {
    if (!is_digit(digit)) return false;
    // Only a fraction is longer, and its value is not used.
    if (size <= 4) value = value * 10 + (digit - '0');
  }
  if (unit == Unit::kYear && size == 2)
    value = kFirstTwoDigitYear + (value + 2000 - kFirstTwoDigitYear) % 100;
  if (form != Form::kZeroPadded && text[0] == '0') form = Form::kZeroPadded;
  return note(unit, size == 1 ? Form::kUnpadded : form, size, value);
}

bool DateScanner::short_number(Unit unit, Form form) {
  const size_t size = digits();
  return size <= 2 && number(unit, size, form);
}

bool DateScanner::spaced_number(Unit unit) {
  const std::string_view text = rest();
  return text.starts_with(' ') && leading_run(text.substr(1, 2), is_digit).size() == 1 &&
         note(unit, Form::kSpacePadded, 2, text[1] - '0');
}

bool DateScanner::name(Unit unit, Form form) {
  if (!is_english()) {
    const CalendarWords::Word* const word = CalendarWords::find(
        unit == Unit::kMonth ? date_.words->months : date_.words->weekdays, rest(), form == Form::kFullName);
    return word != nullptr &&
           note(unit, word->is_full ? Form::kFullName : Form::kShortName, word->lower.size(), word->number);
  }
  if (!is_letter(next())) return false;
  const auto names = unit == Unit::kMonth ? std::span<const std::string_view>(kMonthNames)
                                          : std::span<const std::string_view>(kWeekdayNames);
  const std::string_view text = rest();
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string_view full = names[i];
    size_t size = common_letters(text, full);
    if (size < 3) continue;
    if (size < full.size()) {
      const std::string_view word = full.substr(0, size);
      if (word != "Sept" && word != "Tues" && word != "Thur" && word != "Thurs") size = 3;
      form = Form::kShortName;
    } else if (size > 3) {
      form = Form::kFullName;
    } else if (text.substr(3).starts_with(". ")) {
      form = Form::kShortName;
    }
    return note(unit, form, size, static_cast<int>(i) + 1);
  }
  return false;
}

bool DateScanner::filler() {
  const CalendarWords::Word* const word =
      is_english() ? nullptr : CalendarWords::find(date_.words->fillers, rest());
  if (word == nullptr) return false;
  at_ += word->lower.size();
  take(' ');
  return true;
}

bool DateScanner::ordinal() {
  if (!is_english()) {
    const CalendarWords::Word* const mark = CalendarWords::find(date_.words->first_day_marks, rest());
    return mark != nullptr && note(Unit::kOrdinal, Form::kShortName, mark->lower.size(), 0);
  }
  const std::string_view word = leading_run(rest(), is_letter);
  const auto is_word = [word](std::string_view suffix) { return common_letters(word, suffix) == 2; };
  return word.size() == 2 && (is_word("st") || is_word("nd") || is_word("rd") || is_word("th")) &&
         note(Unit::kOrdinal, Form::kShortName, 2, 0);
}

bool DateScanner::half_day() {
  if (to_lower(next()) != 'a' && to_lower(next()) != 'p') return false;
  for (const std::string_view ending : {"m", ".m."}) {
    if (common_letters(rest().substr(1), ending) == ending.size()) {
      return note(Unit::kHalfDay, Form::kShortName, 1 + ending.size(), 0);
    }
  }
  return false;
}

bool DateScanner::offset() {
  const auto pair_below = [this](int limit) {
    if (digits() < 2 || date_digits_value(rest().substr(0, 2)) >= limit) return false;
    at_ += 2;
    return true;
  };
  const auto after_colon = [&] { return take(':') && pair_below(60); };
  return take_one_of("Zz") || attempt([&] {
           if (!(take_one_of("+-") || take("\u2212")) || !pair_below(24)) return false;
           // Databases give old local times an offset with seconds.
           if (!pair_below(60) && attempt(after_colon)) attempt(after_colon);
           return true;
         });
}

bool DateScanner::zone() {
  const std::string_view word = leading_run(rest(), is_upper);
  if (word.empty()) return false;
  if (std::ranges::find(kZoneAbbreviations, word) != kZoneAbbreviations.end()) {
    at_ += word.size();
    if (!offset()) attempt([this] { return take_one_of("+-") && take_one_of("0123456789"); });
    return true;
  }
  const std::string_view region =
      leading_run(rest(), [](char c) { return is_letter(c) || c == '/' || c == '_' || c == '-'; });
  if (std::ranges::none_of(kZoneAreas,
                           [region](std::string_view area) { return region.starts_with(area); })) {
    return false;
  }
  at_ += region.size();
  return true;
}

bool DateScanner::time_exists() const {
  const auto at_most = [this](Unit unit, int most) { return !has(unit) || value(unit) <= most; };
  // ISO 8601 allows 24:00 for the end of a day, and a leap second.
  const bool may_be_24 =
      date_.midnight_hour == 24 || (at_most(Unit::kMinute, 0) && at_most(Unit::kSecond, 0));
  const int last_hour = may_be_24 ? 24 : 23;
  return at_most(Unit::kHour, date_.midnight_hour == 12 ? 12 : last_hour) && at_most(Unit::kMinute, 59) &&
         at_most(Unit::kSecond, 60);
}

std::optional<Day> DateScanner::find_day() const {
  if (has(Unit::kIsoWeek)) return value(Unit::kIsoWeek);
  if (!has(Unit::kYear) || (has(Unit::kDay) && !has(Unit::kMonth))) return std::nullopt;
  const int year = value(Unit::kYear);
  const auto day =
      to_day({year, has(Unit::kMonth) ? value(Unit::kMonth) : 1, has(Unit::kDay) ? value(Unit::kDay) : 1});
  if (!day || !has(Unit::kDayOfYear)) return day;
  const Day counted = *day + value(Unit::kDayOfYear) - 1;
  if (has(Unit::kMonth) || to_civil(counted).year != year) return std::nullopt;
  return counted;
}

void DateScanner::settle_padding() {
  std::array<SpelledDate::Part*, 2> pair{};
  for (SpelledDate::Part& part : std::span(date_.parts).first(date_.part_count)) {
    if (part.unit == Unit::kDay) pair[0] = &part;
    if (part.unit == Unit::kMonth && is_digit(date_.text[part.begin])) pair[1] = &part;
  }
  if (pair[0] == nullptr || pair[1] == nullptr) return;
  const bool day_shows = value(Unit::kDay) < 10;
  if (day_shows != (value(Unit::kMonth) < 10)) pair[day_shows ? 1 : 0]->form = pair[day_shows ? 0 : 1]->form;
}

bool DateScanner::finish() {
  if (!at_end() || !time_exists()) return false;
  if (date_.starts_iso) return true;
  const auto day = find_day();
  date_.day = day.value_or(0);
  return day.has_value();
}

}  // namespace maskfile
