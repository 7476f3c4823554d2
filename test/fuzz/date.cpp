// Dates. The first line is a pattern, or empty for none; the rest is the date.
#include <string>

#include "driver/target.h"
#include "values/date_reader.h"

namespace maskfile::fuzz {
namespace {

void fuzz_date(std::string_view bytes) {
  DateReader reader;
  try {
    if (const std::string_view pattern = take_line(bytes); !pattern.empty()) reader.add_pattern(pattern);
  } catch (const Error&) {
    return;
  }
  SpelledDate date;
  if (reader.read(bytes, date) != nullptr) return;
  require(date.day >= kFirstDay && date.day <= kLastDay, "a date is within the calendar");
  Buffer out;
  for (const Day day : {kFirstDay, date.day, kLastDay}) {
    out.clear();
    write_date(day, date, out, day == date.day ? TimeOfDay::kKept : TimeOfDay::kMidnight);
    SpelledDate again;
    require(day != date.day || (reader.read(out.view(), again) == nullptr && again.day == day),
            "a date that is written back reads as the same day");
  }
}

const Target kDate("date", fuzz_date);

}  // namespace
}  // namespace maskfile::fuzz
