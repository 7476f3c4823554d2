#include "values/null_spelling.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {

bool is_null_spelling(std::string_view value) {
  constexpr std::string_view kSpellings[] = {
      "NULL", "null", "\\N",    "\\\\N",  "N/A",     "n/a",     "#N/A",    "NA", "NaN",    "nan",
      "NaT",  "None", "(null)", "<null>", "unknown", "Unknown", "UNKNOWN", "?",  {"\0", 1}};
  if (value.empty() || is_digit(value[0])) return false;
  if (value[0] == '-') return value.find_first_not_of('-') == value.npos;
  return value.size() <= 7 && std::ranges::find(kSpellings, value) != std::end(kSpellings);
}

}  // namespace maskfile
