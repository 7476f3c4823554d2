#pragma once

#include <optional>

#include "values/decimal.h"

namespace maskfile {

// An exact quotient, so that `a / 3 * 3` is `a`. It is brought to lowest terms only when it would otherwise
// grow too large. Each operation gives nothing if either part still has more than kMaxDigits digits then.
struct Fraction {
  static constexpr int kMaxDigits = 36;
  Int128 numerator = 0;
  Int128 denominator = 1;  // above 0

  Fraction negated() const { return {-numerator, denominator}; }
  // It must not be 0.
  Fraction inverted() const {
    return numerator < 0 ? Fraction{-denominator, -numerator} : Fraction{denominator, numerator};
  }
};

enum class Rounding {
  kHalfUp,    // a half goes away from zero
  kHalfEven,  // a half goes to the even neighbour
  kDown,      // towards zero
};

std::optional<Fraction> to_fraction(const Decimal& number);
std::optional<Fraction> add(const Fraction& a, const Fraction& b);
std::optional<Fraction> multiply(const Fraction& a, const Fraction& b);
std::optional<Decimal> round_to(const Fraction& number, int decimals, Rounding rounding);

}  // namespace maskfile
