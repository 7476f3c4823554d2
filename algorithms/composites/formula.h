#pragma once

#include <string_view>

#include "base/error.h"

namespace maskfile::algorithms {

// Would a spreadsheet read the text as a formula?
constexpr bool starts_like_formula(std::string_view text) {
  return !text.empty() && (text[0] == '=' || text[0] == '+' || text[0] == '-' || text[0] == '@');
}

inline constexpr Fault kBecomesFormula{
    "the result would start with =, +, - or @, which a spreadsheet reads as a formula",
    R"(make the result start with other text, or give the rule an "on_invalid" rule)"};

}  // namespace maskfile::algorithms
