#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text.h"
#include "prose/passage.h"

namespace maskfile::prose {

// How a token with digits is built: `12/03/2021` has three groups and two marks.
struct NumberGroups {
  explicit NumberGroups(std::string_view text) {
    for (const char c : text) {
      if (is_digit(c)) {
        const size_t group = std::min(count - 1, sizes.size() - 1);
        if (sizes[group]++ < 9) values[group] = 10 * values[group] + (c - '0');
        ++digits;
      } else if (is_letter(c) || (c & 0x80) != 0) {
        ++letters;
      } else {
        if (count <= marks.size()) marks[count - 1] = c;
        ++count;
      }
    }
  }

  bool is_year(size_t group) const {
    return sizes[group] == 4 && values[group] >= 1800 && values[group] <= 2099;
  }
  bool is_day(size_t group) const { return sizes[group] <= 2 && values[group] >= 1 && values[group] <= 31; }
  bool is_plain() const { return count == 1 && letters == 0; }

  size_t count = 1;
  size_t digits = 0;
  size_t letters = 0;
  std::array<size_t, 4> sizes{};  // the last takes all later groups too
  std::array<int, 4> values{};
  std::array<char, 3> marks{};
};

// A few capitals that are no word and no label: the `NY` of an address, or the `QQ` of an id.
inline bool is_letter_code(const Token& token) {
  return !token.is_taken && token.shape == Shape::kCapitals && token.size() <= 4 &&
         !token.is(kCommon | kBeforeNumber | kMeasure | kAfterStreet);
}

// With a currency before it, or a unit or a percent sign after it.
inline bool is_quantity(const Passage& passage, size_t i) {
  const std::string_view before = trim_spaces(passage.before(i));
  const std::string_view after = trim_spaces(passage.after(i).substr(0, 4));
  for (const std::string_view sign : {"$", "€", "£"}) {
    if (before.ends_with(sign) || after.starts_with(sign)) return true;
  }
  const Token& next = passage[i + 1];
  return after.starts_with('%') ||
         (next.is(kMeasure) && (next.gap == Gap::kSpace || next.gap == Gap::kSlash));
}

}  // namespace maskfile::prose
