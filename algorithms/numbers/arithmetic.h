#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "values/date.h"
#include "values/fraction.h"

namespace maskfile::algorithms {

// The formula of a `compute` rule, as steps for a stack of numbers: `a + b * 2` is a, b, 2, multiply, add.
struct Arithmetic {
  // An argument of a function.
  struct Date {
    static constexpr uint32_t kLiteral = UINT32_MAX;
    uint32_t field = kLiteral;
    Day literal = 0;
  };
  struct Step {
    enum class Kind : uint8_t {
      // These push a number.
      kLiteral,
      kField,
      kYear,
      kMonth,
      kDay,
      kAge,
      kDays,
      // These work on the top of the stack.
      kNegate,
      kAdd,
      kSubtract,
      kMultiply,
      kDivide,
    };
    Kind kind = Kind::kLiteral;
    uint32_t field = 0;
    Fraction literal;
    Date from;  // or the only argument
    Date to;
  };

  std::vector<Step> steps;
  std::vector<std::string> fields;  // spelled as in a condition
  bool only_adds = true;            // and subtracts
  int literal_decimals = 0;         // the most that a literal has
};

// Throws an Error that gives the place, the cause and the fix.
Arithmetic parse_arithmetic(std::string_view text);

}  // namespace maskfile::algorithms
