#pragma once

#include <optional>

#include "api/algorithm.h"

namespace maskfile::algorithms {

inline constexpr Fault kOutOfBounds{
    R"(it lies outside the rule's "min" and "max")",
    R"(widen them to what the column can hold, or give the rule an "on_invalid")"};

// The options `min` and `max`, either of which may be absent.
struct Bounds {
  explicit Bounds(Setup& setup) {
    if (setup.has("min")) min = setup.number("min");
    if (setup.has("max")) max = setup.number("max");
    if (min && max && compare(*min, *max) > 0) setup.fail("max", R"(this is below "min"; swap them)");
  }

  bool given() const { return min || max; }
  bool is_below(const Decimal& number) const { return min && compare(number, *min) < 0; }
  bool is_above(const Decimal& number) const { return max && compare(number, *max) > 0; }
  bool hold(const Decimal& number) const { return !is_below(number) && !is_above(number); }

  // The bounds on the magnitude of a number with this sign, as they were given: negative if `is_negative`.
  const std::optional<Decimal>& toward_zero(bool is_negative) const { return is_negative ? max : min; }
  const std::optional<Decimal>& away_from_zero(bool is_negative) const { return is_negative ? min : max; }

  std::optional<Decimal> min;
  std::optional<Decimal> max;
};

}  // namespace maskfile::algorithms
