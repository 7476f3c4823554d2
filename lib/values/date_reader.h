#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "values/date_pattern.h"
#include "values/date_spelling.h"

namespace maskfile {

// The one way to read dates: by the first of its patterns that fits, or, if it has none, in any spelling that
// can mean only one thing. Safe to share between threads.
class DateReader {
 public:
  // Throws an Error that gives the cause and the fix.
  void add_pattern(std::string_view pattern) { patterns_.emplace_back(pattern); }
  // Dates are then read in these words first, and in English if that fails.
  void set_words(std::shared_ptr<const CalendarWords> words) { words_ = std::move(words); }

  // Null if `text` is a date; `date` then points into it.
  const Fault* read(std::string_view text, SpelledDate& date) const {
    if (patterns_.empty() && text.size() == kIsoDateSize && read_bare_iso(text, date)) return nullptr;
    if (words_ && read_any(text, date, words_.get()) == nullptr) return nullptr;
    return read_any(text, date, nullptr);
  }

 private:
  static bool read_bare_iso(std::string_view text, SpelledDate& date) {
    const auto day = parse_iso_day(text.data());
    if (day) date.set_iso(text, *day);
    return day.has_value();
  }
  const Fault* read_any(std::string_view text, SpelledDate& date, const CalendarWords* words) const;

  std::vector<DatePattern> patterns_;
  std::shared_ptr<const CalendarWords> words_;
};

// ISO 8601 alone, with any time and offset.
bool read_iso_date(std::string_view text, SpelledDate& date);

}  // namespace maskfile
