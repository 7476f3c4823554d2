#include <algorithm>
#include <optional>
#include <vector>

#include "algorithms/choosing/by_operand.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/numbers/bounds.h"
#include "algorithms/numbers/number_values.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNoRoomForNoise{R"(no other number with its sign and decimals lies within "min" and "max")",
                                R"(widen them, or give the rule an "on_invalid")"};

// `percent` is held in millionths of the whole.
constexpr int kPercentDecimals = 4;
constexpr int64_t kWholeInMillionths = 1'000'000;

int64_t millionths_of(Setup& setup) {
  const auto percent = rescale(setup.number("percent"), kPercentDecimals);
  if (!percent || percent->units <= 0 || percent->units > kWholeInMillionths) {
    setup.fail("percent", "this must be above 0 and at most 100, with up to 4 decimals");
  }
  return static_cast<int64_t>(percent->units);
}

Decimal magnitude_of(const Decimal& number) {
  return {number.units < 0 ? -number.units : number.units, number.scale};
}

// As pick(), for counts beyond 64 bits.
Uint128 pick_wide(const Block& digest, Uint128 count) {
  return (count >> 64) * half_of(digest, 0) + pick(digest, static_cast<uint64_t>(count));
}

// The magnitude of `bound` in units of `number`'s last written digit, rounded toward `number`; nothing if
// that passes 38 digits. Both have the same sign.
std::optional<Int128> bound_in_places(const Decimal& bound, const SpelledNumber& number, bool round_up) {
  const Decimal size = magnitude_of(bound);
  const auto divided = [round_up](Int128 units, Int128 by) {
    return units / by + (round_up && units % by != 0 ? 1 : 0);
  };
  if (size.scale > number.value.scale) {
    return divided(divided(size.units, power_of_ten(size.scale - number.value.scale)), number.last_place());
  }
  const std::optional<Decimal> scaled = rescale(size, number.value.scale);
  return scaled ? std::optional(divided(scaled->units, number.last_place())) : std::nullopt;
}

class NoiseMasker final : public Cloneable<NoiseMasker> {
 public:
  explicit NoiseMasker(Setup& setup)
      : decimal_mark_(decimal_mark_of(setup)),
        by_(setup),
        choice_(setup.key()),
        millionths_(millionths_of(setup)),
        bounds_(setup) {}

  void mask(const Batch& batch, Results& results) override {
    read_numbers(batch);
    by_.read(batch);
    const std::span<const Block> digests = choice_.digest(plain_texts_, by_.texts(), Case::kExact);
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::optional<SpelledNumber>& number = numbers_[i];
      if (!number) {
        results.reject(i, kNotSpelledNumber);
      } else if (const Fault* fault = by_.fault(i)) {
        results.reject(i, *fault);
      } else if (!bounds_.hold(number->value)) {
        results.reject(i, kOutOfBounds);
      } else if (number->value.units == 0) {
        results.set(i, batch.values[i]);
      } else if (const std::optional<Decimal> result = moved(*number, digests[i])) {
        set_number(i, *result, *number, results);
      } else {
        results.reject(i, kNoRoomForNoise);
      }
    }
  }

 private:
  void read_numbers(const Batch& batch) {
    arena_.clear();
    numbers_.clear();
    plain_texts_.clear();
    for (const std::string_view value : batch.values) {
      const std::optional<SpelledNumber>& number = numbers_.emplace_back(read_number(value, decimal_mark_));
      DecimalText room;
      plain_texts_.push_back(
          arena_.store(number ? to_text(normalize(magnitude_of(number->value)), room) : ""));
    }
  }

  std::optional<Decimal> moved(const SpelledNumber& number, const Block& digest) const {
    const Int128 place = number.last_place();
    const auto in_places = [place](Int128 units) { return place == 1 ? units : units / place; };
    const Int128 size = in_places(magnitude_of(number.value).units);
    // In two parts, so that the product cannot overflow.
    const Int128 millions = size / kWholeInMillionths;
    const auto rest = static_cast<int64_t>(size - millions * kWholeInMillionths);
    const Int128 reach =
        std::max<Int128>(millions * millionths_ + rest * millionths_ / kWholeInMillionths, 1);
    Int128 down = std::min(reach, size - 1);
    Int128 up = std::min(reach, in_places(power_of_ten(Decimal::kMaxDigits) - 1) - size);
    const bool is_negative = number.value.units < 0;
    const std::optional<Decimal>& inner = bounds_.toward_zero(is_negative);
    if (inner && (inner->units < 0) == is_negative) {
      down = std::min(down, size - bound_in_places(*inner, number, true).value_or(size));
    }
    if (const std::optional<Decimal>& outer = bounds_.away_from_zero(is_negative)) {
      up = std::min(up, bound_in_places(*outer, number, false).value_or(size + up) - size);
    }
    if (down + up == 0) return std::nullopt;

    Int128 result = size - down + static_cast<Int128>(pick_wide(digest, down + up));
    if (result >= size) ++result;
    return Decimal{(is_negative ? -result : result) * place, number.value.scale};
  }

  char decimal_mark_;
  ByOperand by_;
  KeyedChoice choice_;
  int64_t millionths_;
  Bounds bounds_;

  std::vector<std::optional<SpelledNumber>> numbers_;
  std::vector<std::string_view> plain_texts_;
  Arena arena_;
};

}  // namespace

Algorithm noise_algorithm() {
  return {
      .name = "noise",
      .summary = "A number moved by a keyed amount, in the same spelling",
      .details =
          "The number moves up or down by at most `percent`, but by at least one unit of its last "
          "digit. Zero stays zero, and nothing else becomes zero. Sign, decimals, padding, grouping, "
          "currency and decimal comma are kept, and the arithmetic is exact. An amount and its negative "
          "move alike, so a payment and its reversal still cancel. A lone comma before exactly three "
          "digits groups; any other lone comma or point is the decimal mark.\n\n"
          "With `min` or `max`, the result is chosen among the numbers that lie within them, so it still "
          "fits its "
          "column and results do not pile up on a bound.\n\n"
          "Invalid: what is not a number of up to 38 digits, a null `by`, a number outside `min` and `max`, "
          "and one that they leave no room to move.",
      .construction =
          "The message is the number in plain digits with a point, without its sign or needless zeros "
          "(`-5,000.50` gives `5000.5`, and `.5` gives `0.5`), then the byte 0xFF and the text of any "
          "`by` in NFC. *a* is the first 64 bits of its AES-CMAC, big-endian. Count in units of the "
          "last written digit: *m* is the magnitude, *r* = max(1, ⌊*m* · `percent` / 100⌋), *d* = "
          "min(*r*, *m* − 1), and *u* is *r*, or less if that would pass 38 digits. `min` and `max` cut *d* "
          "and *u* to the whole units that stay within them. With *k* = *m* − "
          "*d* + ⌊*a* · (*d* + *u*) / 2⁶⁴⌋, the new magnitude is *k* if *k* < *m*, and otherwise *k* + "
          "1.",
      .visible =
          R"(The number to within `percent`, its sign, and whether it is zero. Which magnitudes are equal; with
`by`, only among those that share it. Averaging many results of one number under different `by`
values approaches the original. Results under two settings give the original (2*a* − *b* for
`percent` 10 and 20), so change `scope` with the setting. At 10%, a whole number under 20 moves by
exactly 1; use `bucket` for those. [Security](security.md#what-a-recipient-can-work-out) explains.)",
      .options = {{"percent", OptionType::kNumber, "The most that a number moves, either way", "10"},
                  {"by", OptionType::kOperand,
                   "Equal numbers get different results where this field differs"},
                  {"min", OptionType::kNumber, "The least value and result"},
                  {"max", OptionType::kNumber, "The greatest value and result"}},
      .example = {R"("noise")", "$5,250.00", "$5,695.77"},
      .keyed = true,
      .marks = kUncuttable | kNumeric,
      .make = make_masker<NoiseMasker>,
  };
}

}  // namespace maskfile::algorithms
