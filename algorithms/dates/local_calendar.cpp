#include "algorithms/dates/local_calendar.h"

#include <algorithm>

#include "base/text.h"
#include "values/date_spelling.h"

namespace maskfile::algorithms {
namespace {

// `count` is 0 for a list of any length.
void add_calendar_words(const Locale& locale, LocaleList list, size_t count, bool is_full,
                        CalendarWords::Words& words) {
  const std::span<const std::string_view> entries = locale.list(list);
  if (count != 0 && !entries.empty() && entries.size() != count)
    locale.fail(list, concat("must have ", count, " entries"));
  for (size_t i = 0; i < entries.size(); ++i) {
    const std::vector<std::string_view> spellings = spellings_of(entries[i]);
    if (spellings.empty() || std::ranges::any_of(entries[i], is_digit))
      locale.fail(list, "must hold words without digits");
    for (const std::string_view spelling : spellings)
      words.emplace_back(spelling, static_cast<int>(i) + 1, is_full);
  }
}

}  // namespace

std::shared_ptr<const CalendarWords> calendar_words_of(const Locale& locale) {
  const std::span<const std::string_view> months = locale.list(LocaleList::kMonths);
  if (months.empty() || std::ranges::equal(months, kMonthNames)) return nullptr;
  CalendarWords words;
  add_calendar_words(locale, LocaleList::kMonths, kMonthNames.size(), true, words.months);
  add_calendar_words(locale, LocaleList::kShortMonths, kMonthNames.size(), false, words.months);
  add_calendar_words(locale, LocaleList::kWeekdays, kWeekdayNames.size(), true, words.weekdays);
  add_calendar_words(locale, LocaleList::kShortWeekdays, kWeekdayNames.size(), false, words.weekdays);
  add_calendar_words(locale, LocaleList::kFirstDayMark, 0, true, words.first_day_marks);
  add_calendar_words(locale, LocaleList::kDateWords, 0, true, words.fillers);
  return std::make_shared<const CalendarWords>(std::move(words));
}

}  // namespace maskfile::algorithms
