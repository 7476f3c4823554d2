#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "values/decimal.h"

namespace maskfile {

// A number as a file spells it: sign, currency, zero padding, grouping and decimal mark. It points into the
// text that it was read from.
struct SpelledNumber {
  Decimal value;
  int padded_digits = 0;  // whole digits that zeros fill up to; 0 if the text had no padding

  int decimals = 0;  // digits after the decimal mark, before any exponent
  int exponent = 0;
  char decimal_mark = 0;           // 0 if the text had none
  char usual_mark = '.';           // for decimals that the text did not have
  bool omits_zero = false;         // `.5`
  bool has_minus = false;          // or parentheses; true of `-0` too
  uint8_t upper_group = 3;         // digits in each group before the last: 2 in `12,34,567`, 0 in `1234,567`
  std::string_view separator;      // between groups
  std::string_view before;         // the digits: sign, parenthesis, currency
  std::string_view exponent_text;  // such as `E+03`
  std::string_view after;

  // What a 1 in the last written digit is worth, in the units of `value`.
  Int128 last_place() const;
};

// A lone comma before exactly three digits groups; any other lone comma or point is the decimal mark. But if
// the file's `usual_mark` is a comma, the two change places: `1.250` is whole and `1,250` is not.
std::optional<SpelledNumber> read_number(std::string_view text, char usual_mark = '.');
// Appends `value`, with its own number of decimals and its own sign, spelled as `model` was.
void write_number(const Decimal& value, const SpelledNumber& model, Buffer& out);

}  // namespace maskfile
