#include <algorithm>
#include <optional>
#include <vector>

#include "algorithms/choosing/by_operand.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/numbers/number_values.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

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

class NoiseMasker final : public Cloneable<NoiseMasker> {
 public:
  explicit NoiseMasker(Setup& setup) : by_(setup), choice_(setup.key()), millionths_(millionths_of(setup)) {}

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
      } else if (number->value.units == 0) {
        results.set(i, batch.values[i]);
      } else {
        set_number(i, moved(*number, digests[i]), *number, results);
      }
    }
  }

 private:
  void read_numbers(const Batch& batch) {
    arena_.clear();
    numbers_.clear();
    plain_texts_.clear();
    for (const std::string_view value : batch.values) {
      const std::optional<SpelledNumber>& number = numbers_.emplace_back(read_number(value));
      DecimalText room;
      plain_texts_.push_back(
          arena_.store(number ? to_text(normalize(magnitude_of(number->value)), room) : ""));
    }
  }

  Decimal moved(const SpelledNumber& number, const Block& digest) const {
    const Int128 place = number.last_place();
    const auto in_places = [place](Int128 units) { return place == 1 ? units : units / place; };
    const Int128 size = in_places(magnitude_of(number.value).units);
    // In two parts, so that the product cannot overflow.
    const Int128 millions = size / kWholeInMillionths;
    const auto rest = static_cast<int64_t>(size - millions * kWholeInMillionths);
    const Int128 reach =
        std::max<Int128>(millions * millionths_ + rest * millionths_ / kWholeInMillionths, 1);
    const Int128 down = std::min(reach, size - 1);
    const Int128 up = std::min(reach, in_places(power_of_ten(Decimal::kMaxDigits) - 1) - size);

    Int128 result = size - down + static_cast<Int128>(pick_wide(digest, down + up));
    if (result >= size) ++result;
    return {(number.value.units < 0 ? -result : result) * place, number.value.scale};
  }

  ByOperand by_;
  KeyedChoice choice_;
  int64_t millionths_;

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
          "Invalid: what is not a number of up to 38 digits, and a null `by`.",
      .construction =
          "The message is the number in plain digits with a point, without its sign or needless zeros "
          "(`-5,000.50` gives `5000.5`, and `.5` gives `0.5`), then the byte 0xFF and the text of any "
          "`by` in NFC. *a* is the first 64 bits of its AES-CMAC, big-endian. Count in units of the "
          "last written digit: *m* is the magnitude, *r* = max(1, ⌊*m* · `percent` / 100⌋), *d* = "
          "min(*r*, *m* − 1), and *u* is *r*, or less if that would pass 38 digits. With *k* = *m* − "
          "*d* + ⌊*a* · (*d* + *u*) / 2⁶⁴⌋, the new magnitude is *k* if *k* < *m*, and otherwise *k* + "
          "1.",
      .visible =
          "The number to within `percent`, its sign, and whether it is zero. Which magnitudes are "
          "equal; with `by`, only among those that share it. Averaging many results of one number under "
          "different `by` values approaches the original.",
      .options = {{"percent", OptionType::kNumber, "The most that a number moves, either way", "10"},
                  {"by", OptionType::kOperand,
                   "Equal numbers get different results where this field differs"}},
      .example = {R"("noise")", "$5,250.00", "$5,695.77"},
      .keyed = true,
      .marks = kUncuttable | kNumeric,
      .make = make_masker<NoiseMasker>,
  };
}

}  // namespace maskfile::algorithms
