#include "algorithms/permuting/digit_fields.h"
#include "algorithms/permuting/permuting_masker.h"
#include "recognise/checksums.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAnNpi{"it is not an NPI of ten digits", kWrongShapeFix};

class NpiMasker final : public PermutingMasker<NpiMasker> {
 public:
  explicit NpiMasker(Setup& setup) : PermutingMasker(setup.key()) {
    fields_.add_field(1, [](unsigned digit) -> int { return is_npi_prefix(digit); }).add_field(8);
  }

  const Fault* enqueue(Symbols& symbols) {
    if (symbols.size != 10 || !symbols.is_spaced_number()) return &kNotAnNpi;
    symbols.note = luhn_sum(symbols.text());
    fields_.enqueue(symbols.text(), "", permuter_);
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    fields_.finish(symbols.part(0, 9), permuter_);
    restore_luhn_sum(symbols.all(), 9, symbols.note);
  }

 private:
  DigitFields fields_;
};

}  // namespace

Algorithm npi_algorithm() {
  return {
      .name = "npi",
      .summary = "A US National Provider Identifier, as valid as the original",
      .details =
          "The result starts with 1 or 2 if the value did, and its check digit (Luhn, after the prefix "
          "80840) is right if the value's was.\n\n"
          "A value is invalid unless it is ten digits, with or without spaces and hyphens.",
      .construction =
          "[*Permute by fields*](security.md#fields) of 1 and 8 digits. The first is of kind 1 if it is 1 or "
          "2, else 0. Then set the tenth digit so that the Luhn sum is what it was, modulo 10.",
      .visible =
          "Whether the first digit is one that is issued, the Luhn sum modulo 10, and which numbers are "
          "equal.",
      .example = {R"("npi")", "1234567893", "1067907729"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<NpiMasker>,
  };
}

}  // namespace maskfile::algorithms
