#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "values/date.h"

namespace maskfile::init {

class Profile;

enum class DayOrder : uint8_t { kUnknown, kDayFirst, kMonthFirst };

bool is_date_in_some_spelling(std::string_view value);
// Stands for no date or an open end, such as `0000-00-00` or `9999-12-31`.
bool is_placeholder_date(std::string_view value);

// What most of the values that can be read only one way show, such as `25/12/1984`.
DayOrder day_order_of(const Profile& profile);

// How a field spells its dates.
struct DateFormats {
  std::vector<std::string> patterns;  // for `format`; none if the default spellings read them
  bool order_is_guessed = false;
  // For the values that fit only the other order of day and month.
  std::vector<std::string> other_order;
  std::vector<std::optional<Day>> days;  // of the profile's examples

  double share_read() const;
};

// Day and month have one order in the whole field: `guess`, unless the values show another. If the field is
// known to hold dates, bare numbers are read too: `ddMMyyyy`, and counts since 1970.
DateFormats find_date_formats(const Profile& profile, DayOrder guess, bool holds_dates);

}  // namespace maskfile::init
