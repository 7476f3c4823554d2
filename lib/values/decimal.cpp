#include "values/decimal.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "base/text.h"

namespace maskfile {
namespace {

constexpr auto kWidePowersOfTen = [] {
  std::array<Int128, Decimal::kMaxDigits + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

bool has_at_most_digits(Int128 units, int digits) {
  return units < kWidePowersOfTen[digits] && -units < kWidePowersOfTen[digits];
}

bool take_minus(std::string_view& text) {
  if (text.empty() || (text[0] != '-' && text[0] != '+')) return false;
  const bool minus = text[0] == '-';
  text.remove_prefix(1);
  return minus;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<int64_t> parse_exponent(std::string_view text) {
  if (text.empty()) return 0;
  if (to_lower(text[0]) != 'e') return std::nullopt;
  text.remove_prefix(1);
  const bool minus = take_minus(text);
  const std::string_view digits = take_digits(text);
  if (digits.empty() || !text.empty()) return std::nullopt;
  int64_t exponent = 0;
  for (const char digit : digits) exponent = std::min<int64_t>(exponent * 10 + (digit - '0'), INT32_MAX);
  return minus ? -exponent : exponent;
}

std::optional<Decimal> parse_any_decimal(std::string_view text) {
  const bool minus = take_minus(text);
  const std::string_view whole = take_digits(text);
  std::string_view fraction;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    fraction = take_digits(text);
  }
  const auto exponent = parse_exponent(text);
  if (!exponent || (whole.empty() && fraction.empty())) return std::nullopt;

  // Zeros wait until another digit follows them: those at the end may have to go for the number to fit.
  Int128 units = 0;
  int64_t digits = 0;
  int64_t zeros = 0;
  for (const std::string_view run : {whole, fraction}) {
    for (const char digit : run) {
      if (digit == '0') {
        zeros += units != 0;
        continue;
      }
      digits += zeros + 1;
      if (digits > Decimal::kMaxDigits) return std::nullopt;
      units = units * kWidePowersOfTen[zeros + 1] + (digit - '0');
      zeros = 0;
    }
  }
  const int64_t written_scale = static_cast<int64_t>(fraction.size()) - *exponent;
  int64_t scale = std::clamp<int64_t>(written_scale, 0, Decimal::kMaxDigits);
  if (units == 0) return Decimal{0, static_cast<int>(scale)};

  const int64_t least_scale = written_scale - zeros;
  scale = std::min(scale, least_scale + Decimal::kMaxDigits - digits);
  if (scale < 0 || scale < least_scale) return std::nullopt;
  units *= kWidePowersOfTen[scale - least_scale];
  return Decimal{minus ? -units : units, static_cast<int>(scale)};
}

}  // namespace

Int128 power_of_ten(int exponent) {
  return kWidePowersOfTen[exponent];
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  if (ShortDecimal number; parse_short_decimal(text, number)) return Decimal{number.units, number.scale};
  return parse_any_decimal(text);
}

int compare(const Decimal& a, const Decimal& b) {
  if (a.scale < b.scale) return -compare(b, a);
  const int shift = a.scale - b.scale;
  // If `b` is too large to take the scale of `a`, its sign decides.
  if (!has_at_most_digits(b.units, Decimal::kMaxDigits - shift)) return b.units < 0 ? 1 : -1;
  const Int128 other = b.units * kWidePowersOfTen[shift];
  return (a.units > other) - (a.units < other);
}

std::optional<Decimal> rescale(const Decimal& number, int scale) {
  if (scale < 0 || scale > Decimal::kMaxDigits) return std::nullopt;
  if (scale >= number.scale) {
    const int shift = scale - number.scale;
    if (!has_at_most_digits(number.units, Decimal::kMaxDigits - shift)) return std::nullopt;
    return Decimal{number.units * kWidePowersOfTen[shift], scale};
  }
  const Int128 divisor = kWidePowersOfTen[number.scale - scale];
  if (number.units % divisor != 0) return std::nullopt;
  return Decimal{number.units / divisor, scale};
}

Decimal normalize(Decimal number) {
  const auto trim = [&number](auto units) {
    for (; number.scale > 0 && units % 10 == 0; --number.scale) units /= 10;
    return Decimal{units, number.scale};
  };
  return has_at_most_digits(number.units, ShortDecimal::kMaxDigits) ? trim(static_cast<int64_t>(number.units))
                                                                    : trim(number.units);
}

std::optional<Decimal> add(const Decimal& a, const Decimal& b) {
  if (a.scale < b.scale) return add(b, a);
  auto sum = rescale(b, a.scale);
  if (!sum || __builtin_add_overflow(sum->units, a.units, &sum->units)) return std::nullopt;
  const Int128 limit = kWidePowersOfTen[Decimal::kMaxDigits];
  return sum->units < limit && sum->units > -limit ? sum : std::nullopt;
}

std::string_view digits_of(Int128 units, DecimalText& room) {
  char* const end = room.data() + room.size();
  char* first = end;
  Int128 rest = units < 0 ? -units : units;
  for (; rest > UINT64_MAX; rest /= 10) *--first = static_cast<char>('0' + rest % 10);
  auto word = static_cast<uint64_t>(rest);
  do {
    *--first = static_cast<char>('0' + word % 10);
    word /= 10;
  } while (word != 0);
  return {first, end};
}

std::string_view to_text(const Decimal& number, DecimalText& room) {
  char* const end = room.data() + room.size();
  char* first = end - digits_of(number.units, room).size();
  if (number.scale != 0) {
    char* const fraction = end - number.scale;
    while (first >= fraction) *--first = '0';
    std::memmove(first - 1, first, fraction - first);
    --first;
    fraction[-1] = '.';
  }
  if (number.units < 0) *--first = '-';
  return {first, end};
}

std::string to_string(const Decimal& number) {
  DecimalText room;
  return std::string(to_text(number, room));
}

}  // namespace maskfile
