#include "algorithms/permuting/digit_fields.h"
#include "algorithms/permuting/permuting_masker.h"
#include "recognise/checksums.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotARoutingNumber{"it is not a routing number of nine digits", kWrongShapeFix};

class AbaRoutingMasker final : public PermutingMasker<AbaRoutingMasker> {
 public:
  explicit AbaRoutingMasker(Setup& setup) : PermutingMasker(setup.key()) {
    fields_.add_field(2, aba_prefix_range).add_field(6);
  }

  const Fault* enqueue(Symbols& symbols) {
    if (symbols.size != kAbaWeights.size() || !symbols.is_spaced_number()) return &kNotARoutingNumber;
    symbols.note = weighted_sum(symbols.text(), kAbaWeights);
    fields_.enqueue(symbols.text(), "", permuter_);
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    fields_.finish(symbols.part(0, 8), permuter_);
    const unsigned others = weighted_sum(symbols.text(), std::span(kAbaWeights).first(8));
    symbols.data[8] = static_cast<char>('0' + (symbols.note + 9 * others) % 10);
  }

 private:
  DigitFields fields_;
};

}  // namespace

Algorithm aba_routing_algorithm() {
  return {
      .name = "aba_routing",
      .summary = "A US bank routing number, as valid as the original",
      .details =
          "The first two digits stay in their range (00, 01 to 12, 21 to 32, 61 to 72, 80, or unassigned), "
          "and the check digit is right if it was. The result need not belong to any bank.\n\n"
          "A value is invalid unless it is nine digits, with or without spaces and hyphens.",
      .construction =
          "[*Permute by fields*](security.md#fields) of 2 and 6 digits. The first is of kind 1 to 5 for "
          "those ranges in order, and 0 if unassigned. Then set the ninth digit so that the sum with weights "
          "3, 7, 1, 3, 7, 1, 3, 7, 1 is what it was, modulo 10.",
      .visible =
          "The range of the prefix, the check sum modulo 10, and which numbers are equal. There are few "
          "banks, so frequencies can give the large ones away.",
      .example = {R"("aba_routing")", "123456780", "039170749"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<AbaRoutingMasker>,
  };
}

}  // namespace maskfile::algorithms
