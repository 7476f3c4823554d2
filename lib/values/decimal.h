#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/buffer.h"

namespace maskfile {

using Int128 = __int128;

// An exact number: units / 10^scale, of at most kMaxDigits digits.
struct Decimal {
  static constexpr int kMaxDigits = 38;
  Int128 units = 0;
  int scale = 0;  // 0 to kMaxDigits
};

// The usual number, such as `-123.45`. It fits 64 bits, where arithmetic is several times quicker.
struct ShortDecimal {
  static constexpr int kMaxDigits = 18;
  int64_t units = 0;
  int scale = 0;
};

// A minus, digits, and a point between two of them. False of all else, which may still be a number.
inline bool parse_short_decimal(std::string_view text, ShortDecimal& number) {
  const size_t sign = text.starts_with('-') ? 1 : 0;
  if (text.size() == sign || text.size() > ShortDecimal::kMaxDigits) return false;
  int64_t units = 0;
  size_t scale = 0;
  for (size_t at = sign; at < text.size(); ++at) {
    const unsigned digit = static_cast<unsigned char>(text[at]) - '0';
    if (digit <= 9) {
      units = units * 10 + digit;
      continue;
    }
    if (text[at] != '.' || scale != 0 || at == sign || at + 1 == text.size()) return false;
    scale = text.size() - at - 1;
  }
  number = {sign != 0 ? -units : units, static_cast<int>(scale)};
  return true;
}

// 10^exponent, for exponents from 0 to Decimal::kMaxDigits.
Int128 power_of_ten(int exponent);
// A sign, digits, a decimal point and an exponent, as in JSON but with leading zeros, `+1`, `.5` and `5.`.
std::optional<Decimal> parse_decimal(std::string_view text);
// Below, at or above zero as `a` is less than, equal to or greater than `b`.
int compare(const Decimal& a, const Decimal& b);
// The same number with `scale` decimals; nothing if that would lose a digit or overflow.
std::optional<Decimal> rescale(const Decimal& number, int scale);
// The same number with no zeros at the end of its decimals, so that equal numbers have equal members.
Decimal normalize(Decimal number);
// With the larger of the two scales; nothing if the sum has more than kMaxDigits digits.
std::optional<Decimal> add(const Decimal& a, const Decimal& b);

// Room for any Decimal as text.
using DecimalText = std::array<char, Decimal::kMaxDigits + 4>;
// The digits of `units`, without a sign, at the end of `room`.
std::string_view digits_of(Int128 units, DecimalText& room);
// Such as `-0.50`.
std::string_view to_text(const Decimal& number, DecimalText& room);
std::string to_string(const Decimal& number);

}  // namespace maskfile
