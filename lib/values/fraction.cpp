#include "values/fraction.h"

#include <utility>

namespace maskfile {
namespace {

constexpr Int128 kFractionLimit = Int128{1'000'000'000'000'000'000} * 1'000'000'000'000'000'000;

Int128 without_sign(Int128 number) {
  return number < 0 ? -number : number;
}

std::optional<Int128> bounded_product(Int128 a, Int128 b) {
  const auto is_small = [](Int128 number) { return number == static_cast<int64_t>(number); };
  const bool cannot_wrap =
      (is_small(a) && is_small(b)) || a == 0 || without_sign(b) <= kFractionLimit / without_sign(a);
  if (!cannot_wrap || without_sign(a * b) >= kFractionLimit) return std::nullopt;
  return a * b;
}

// `b` is above 0.
Int128 common_divisor(Int128 a, Int128 b) {
  for (a = without_sign(a); a != 0;) b = std::exchange(a, b % a);
  return b;
}

Fraction in_lowest_terms(const Fraction& number) {
  const Int128 common = common_divisor(number.numerator, number.denominator);
  return {number.numerator / common, number.denominator / common};
}

// Over the denominator that `a` has when it is widened by `a_by`, and `b` by `b_by`.
std::optional<Fraction> widened_sum(const Fraction& a, Int128 a_by, const Fraction& b, Int128 b_by) {
  const std::optional<Int128> left = bounded_product(a.numerator, a_by);
  const std::optional<Int128> right = bounded_product(b.numerator, b_by);
  const std::optional<Int128> denominator = bounded_product(a.denominator, a_by);
  if (!left || !right || !denominator || without_sign(*left + *right) >= kFractionLimit) return std::nullopt;
  return Fraction{*left + *right, *denominator};
}

std::optional<Fraction> plain_product(const Fraction& a, const Fraction& b) {
  const std::optional<Int128> numerator = bounded_product(a.numerator, b.numerator);
  const std::optional<Int128> denominator = bounded_product(a.denominator, b.denominator);
  if (!numerator || !denominator) return std::nullopt;
  return Fraction{*numerator, *denominator};
}

}  // namespace

std::optional<Fraction> to_fraction(const Decimal& number) {
  if (without_sign(number.units) >= kFractionLimit || number.scale >= Fraction::kMaxDigits)
    return std::nullopt;
  return Fraction{number.units, power_of_ten(number.scale)};
}

std::optional<Fraction> add(const Fraction& a, const Fraction& b) {
  const std::optional<Fraction> quick = a.denominator == b.denominator
                                            ? widened_sum(a, 1, b, 1)
                                            : widened_sum(a, b.denominator, b, a.denominator);
  if (quick) return quick;
  const Fraction left = in_lowest_terms(a);
  const Fraction right = in_lowest_terms(b);
  const Int128 common = common_divisor(left.denominator, right.denominator);
  return widened_sum(left, right.denominator / common, right, left.denominator / common);
}

std::optional<Fraction> multiply(const Fraction& a, const Fraction& b) {
  if (const std::optional<Fraction> quick = plain_product(a, b)) return quick;
  const Fraction left = in_lowest_terms(a);
  const Fraction right = in_lowest_terms(b);
  return plain_product(in_lowest_terms({left.numerator, right.denominator}),
                       in_lowest_terms({right.numerator, left.denominator}));
}

std::optional<Decimal> round_to(const Fraction& number, int decimals, Rounding rounding) {
  if (decimals >= Fraction::kMaxDigits) return std::nullopt;
  const Int128 divisor = number.denominator;
  // In one division if the scaled numerator fits, and otherwise a decimal at a time.
  const std::optional<Int128> scaled =
      bounded_product(without_sign(number.numerator), power_of_ten(decimals));
  Int128 rest = scaled.value_or(without_sign(number.numerator));
  Int128 units = rest / divisor;
  rest -= units * divisor;
  for (int left = scaled ? 0 : decimals; left > 0; --left) {
    units = units * 10 + rest * 10 / divisor;
    rest = rest * 10 % divisor;
    if (units >= kFractionLimit) return std::nullopt;
  }
  const bool tie_goes_up = rounding == Rounding::kHalfUp || (units & 1) != 0;
  if (rounding != Rounding::kDown && (2 * rest > divisor || (2 * rest == divisor && tie_goes_up))) ++units;
  return Decimal{number.numerator < 0 ? -units : units, decimals};
}

}  // namespace maskfile
