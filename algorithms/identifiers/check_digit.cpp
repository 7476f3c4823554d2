#include <string>
#include <vector>

#include "algorithms/permuting/permuting_masker.h"
#include "algorithms/permuting/weighted_digits.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kDoesNotFitWeights{"it does not have a digit for each weight", kWrongShapeFix};

// The weights of the digits that are not kept.
std::vector<int> masked_weights(Setup& setup) {
  constexpr int kLargestWeight = 1'000'000'000;
  std::vector<int> weights;
  for (const Decimal& number : setup.numbers("weights")) {
    const std::optional<Decimal> whole = rescale(number, 0);
    if (!whole || whole->units < -kLargestWeight || whole->units > kLargestWeight) {
      setup.fail("weights", "each weight must be a whole number, of a billion at most");
    }
    weights.push_back(static_cast<int>(whole->units));
  }
  if (weights.size() < 2 || weights.size() > WeightedDigits::kMostWeights) {
    setup.fail("weights", "give from 2 to 38 weights, one for each digit from the left");
  }
  const size_t kept = setup.integer("keep_first");
  if (kept + 2 > weights.size()) setup.fail("keep_first", "this leaves under two digits to mask; keep fewer");
  weights.erase(weights.begin(), weights.begin() + static_cast<ptrdiff_t>(kept));
  return weights;
}

class CheckDigitMasker final : public PermutingMasker<CheckDigitMasker> {
 public:
  explicit CheckDigitMasker(Setup& setup)
      : CheckDigitMasker(setup, masked_weights(setup), static_cast<int>(setup.integer("modulus"))) {}

  const Fault* enqueue(Symbols& symbols) {
    const std::string_view text = symbols.text();
    if (text.size() != weighted_ && text.size() != weighted_ + 1) return &kDoesNotFitWeights;
    const size_t digits =
        text.size() == weighted_ && to_upper(text.back()) == 'X' ? weighted_ - 1 : weighted_;
    if (!is_all_digits(text.substr(0, digits))) return &kDoesNotFitWeights;
    symbols.note = static_cast<uint32_t>(digits);
    kept_ = text.substr(0, keep_first_);
    if (digits != text.size()) kept_.push_back(to_lower(text.back()));
    return domain(symbols).enqueue(text.substr(keep_first_), kept_, permuter_) ? nullptr : &kNothingToMask;
  }

  void finish(const Symbols& symbols) {
    domain(symbols).finish(symbols.part(keep_first_, symbols.note - keep_first_), permuter_);
  }

 private:
  CheckDigitMasker(Setup& setup, const std::vector<int>& weights, int modulus)
      : PermutingMasker(setup.key()),
        keep_first_(setup.integer("keep_first")),
        weighted_(keep_first_ + weights.size()),
        all_(weights, modulus),
        all_but_last_(std::span(weights).first(weights.size() - 1), modulus) {}

  WeightedDigits& domain(const Symbols& symbols) { return symbols.note == weighted_ ? all_ : all_but_last_; }

  size_t keep_first_;
  size_t weighted_;
  WeightedDigits all_;
  WeightedDigits all_but_last_;
  std::string kept_;
};

}  // namespace

Algorithm check_digit_algorithm() {
  return {
      .name = "check_digit",
      .summary = "A number whose weighted sum keeps its remainder",
      .details =
          "For any identifier that is checked by a weighted sum. The sum keeps its remainder, so a valid "
          "number stays valid and a wrong one stays wrong. Give a weight for each digit from the left, check "
          "digits included: 1, 3, 1, … 1 with modulus 10 for an EAN-13; −1 for a check digit that equals the "
          "remainder. A last `X`, as in an ISBN-10, stays.\n\n"
          "A value may have one more letter or digit than there are weights. That is taken for a check that "
          "follows from the remainder in some other way, and stays. Punctuation stays too. Any other length "
          "or letter is invalid, and so is a value that no other shares its remainder with.",
      .construction =
          "[*Permute by remainder*](security.md#remainders) the digits that have a weight and are not kept. "
          "The kept text is the first `keep_first` digits, then the last character in lower case if it "
          "stays.",
      .visible =
          "The kept digits, the punctuation, the remainder, a check character that stays, and which numbers "
          "are equal.",
      .options = {{.name = "weights",
                   .type = OptionType::kNumbers,
                   .summary = "A whole number for each digit, from the left",
                   .required = true},
                  {.name = "modulus",
                   .type = OptionType::kInteger,
                   .summary = "What the sum is divided by",
                   .required = true,
                   .min = 2,
                   .max = WeightedDigits::kLargestModulus},
                  {.name = "keep_first",
                   .type = OptionType::kInteger,
                   .summary = "Digits left as they are at the start",
                   .default_json = "0",
                   .max = WeightedDigits::kMostWeights}},
      .example = {R"({"algorithm": "check_digit", "weights": [7, 3, 1, 7, 3, 1, 7, 1], "modulus": 10})",
                  "4021-5587", "8722-1596"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<CheckDigitMasker>,
  };
}

}  // namespace maskfile::algorithms
