#pragma once

#include <cstdint>
#include <string_view>

#include "values/date_spelling.h"

// Dates written as a count of days, seconds or parts of a second since 1970-01-01 in UTC.
namespace maskfile {

// 86,400 for `epoch_seconds`, and so on; 0 if `format` names no such count.
int64_t epoch_ticks_per_day(std::string_view format);

// The count may be negative and may have decimals.
bool read_epoch(std::string_view text, int64_t ticks_per_day, SpelledDate& date);
// Appends the count for `day`. `model` came from read_epoch().
void write_epoch(Day day, const SpelledDate& model, Buffer& out, TimeOfDay time);

}  // namespace maskfile
