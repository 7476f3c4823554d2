#pragma once

#include <string_view>

#include "init/column.h"

namespace maskfile::init {

// COBOL programs keep dates as plain digits, some in forms that other files never have: 1984075 is the 75th
// day of 1984, and 1240131 is 31 January 2024, with a 1 for the century. This follows which forms a field's
// values all have.
class DigitDates {
 public:
  void add(std::string_view value);
  // Makes the rule a shift of such dates, if the field is named like a date and its rule would spoil them.
  void correct(FieldChoice& choice) const;

 private:
  unsigned forms_ = ~0U;  // a bit for each
  bool has_values_ = false;
};

}  // namespace maskfile::init
