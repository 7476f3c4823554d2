#include "algorithms/permuting/permuting_masker.h"
#include "algorithms/permuting/weighted_digits.h"
#include "recognise/checksums.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAnNhsNumber{"it is not an NHS number of ten digits", kWrongShapeFix};

class NhsNumberMasker final : public PermutingMasker<NhsNumberMasker> {
 public:
  explicit NhsNumberMasker(Setup& setup) : PermutingMasker(setup.key()) {}

  const Fault* enqueue(const Symbols& symbols) {
    if (symbols.size != kNhsWeights.size() || !symbols.is_spaced_number()) return &kNotAnNhsNumber;
    return digits_.enqueue(symbols.text(), "", permuter_) ? nullptr : &kNothingToMask;
  }

  void finish(const Symbols& symbols) { digits_.finish(symbols.all(), permuter_); }

 private:
  WeightedDigits digits_{kNhsWeights, kNhsModulus};
};

}  // namespace

Algorithm nhs_number_algorithm() {
  return {
      .name = "nhs_number",
      .summary = "An NHS number, as valid as the original",
      .details =
          "The result passes the check modulo 11 if the value did, and fails it if the value did. It may lie "
          "in any range, and may be a real patient's.\n\n"
          "A value is invalid unless it is ten digits, with or without spaces and hyphens.",
      .construction =
          "[*Permute by remainder*](security.md#remainders), with weights from 10 down to 1, modulus 11 and "
          "nothing kept.",
      .visible = "The separators, the check sum modulo 11, and which numbers are equal.",
      .example = {R"("nhs_number")", "943 476 5919", "497 749 8399"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<NhsNumberMasker>,
  };
}

}  // namespace maskfile::algorithms
