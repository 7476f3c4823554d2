#include <algorithm>
#include <array>

#include "api/algorithm.h"
#include "base/text.h"
#include "values/digits.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAZipCode{
    "it is not a US ZIP code of five or nine digits",
    R"(use "address" or "redact" for other postcodes, or give the rule an "on_invalid")"};

// From the US Department of Health and Human Services' guidance on de-identification under HIPAA.
constexpr std::array kThinlyPeopledAreas = {36,  59,  63,  102, 203, 556, 692, 790, 821,
                                            823, 830, 831, 878, 879, 884, 890, 893};

// How many digits stand before the four of ZIP+4; 0 if this is no ZIP code. A column of numbers has lost up
// to two leading zeros.
size_t zip_digit_count(std::string_view value) {
  if (value.size() > 5) {
    if (!is_all_digits(value.substr(value.size() - 4))) return 0;
    value.remove_suffix(4);
    if (value.back() == '-' || value.back() == ' ') value.remove_suffix(1);
  }
  return value.size() >= 3 && value.size() <= 5 && is_all_digits(value) ? value.size() : 0;
}

class Zip3Masker final : public Cloneable<Zip3Masker> {
 public:
  explicit Zip3Masker(Setup& /*setup*/) {}

  void mask(const Batch& batch, Results& results) override {
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::string_view value = batch.values[i];
      const size_t digits = zip_digit_count(value);
      if (digits == 0) {
        results.reject(i, kNotAZipCode);
        continue;
      }
      int area = 0;
      for (const char digit : value.substr(0, digits - 2)) area = 10 * area + (digit - '0');
      const size_t kept = std::ranges::binary_search(kThinlyPeopledAreas, area) ? 0 : digits - 2;
      char* const result = results.allocate(i, value.size());
      for (size_t at = 0; at < value.size(); ++at)
        result[at] = at < kept || !is_digit(value[at]) ? value[at] : '0';
    }
  }
};

}  // namespace

Algorithm zip3_algorithm() {
  return {
      .name = "zip3",
      .summary = "A US ZIP code's first three digits, then zeros",
      .details =
          R"(What HIPAA's Safe Harbor method allows of a ZIP code. It becomes all zeros in the 17 areas that the
US Department of Health and Human Services lists as having 20,000 people or fewer: 036, 059, 063, 102, 203, 556,
692, 790, 821, 823, 830, 831, 878, 879, 884, 890 and 893. That list comes from the census of 2000; the law asks for
current figures, so check it before you rely on it.

A value is five digits, or nine with or without a hyphen or space. Up to two leading zeros may be missing, as in
a column of numbers: `2155` gives `2100`. Anything else is invalid. So is a JSON number in one of those areas, since
JSON has no `00000`: `"on_invalid": {"algorithm": "clamp", "max": 0}` writes `0` there.)",
      .construction = "Every digit after the first three of the five becomes 0. No key is used.",
      .visible = "The area, which has more than 20,000 people, and whether the code had nine digits.",
      .example = {R"("zip3")", "02155-1234", "02100-0000"},
      .marks = kUncuttable | kNumeric,
      .make = make_masker<Zip3Masker>,
  };
}

}  // namespace maskfile::algorithms
