#include "algorithms/permuting/permuting_masker.h"

namespace maskfile::algorithms {
namespace {

class FpeMasker final : public PermutingMasker<FpeMasker> {
 public:
  explicit FpeMasker(Setup& setup)
      : PermutingMasker(setup.key()),
        keep_first_(setup.integer("keep_first")),
        kept_(keep_first_ + setup.integer("keep_last")) {
    shortcut_.emplace(setup.key(), UniformDigits::Plan{keep_first_, kept_ - keep_first_});
  }

  const Fault* enqueue(const Symbols& symbols) {
    if (symbols.size <= kept_) return &kNothingToMask;
    permuter_.add_symbols(symbols.text(), keep_first_, symbols.size - kept_);
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    permuter_.take_symbols(symbols.part(keep_first_, symbols.size - kept_));
  }

 private:
  size_t keep_first_;
  size_t kept_;
};

}  // namespace

Algorithm fpe_algorithm() {
  return {
      .name = "fpe",
      .summary = "A digit for each digit and a letter for each letter",
      .details =
          "Format-preserving encryption. Case and punctuation stay in place and have no effect on the "
          "result, so `123-45-6789` and `123456789` get the same digits. Every masked character depends on "
          "every other letter and digit. The kept ends count letters and digits only.\n\n"
          "A value is invalid if it has a letter, digit or accent outside ASCII (circled letters, braille "
          "and private-use characters count), nothing left to mask, or "
          "over 256 characters.",
      .construction =
          "The letters and digits between the kept ends spell one number: a digit has radix 10, a letter "
          "radix 26 (a is 0), and the first counts most. [*Permute*](security.md#permutations) it below the "
          "product of the radices. The tweak has a byte for each letter and digit of the value: itself in "
          "lower case if it is kept, else `#` for a digit and `@` for a letter.",
      .visible =
          "The length, the punctuation, where letters and digits stand, their case, the kept ends, and which "
          "values are equal.",
      .options = {{.name = "keep_first",
                   .type = OptionType::kInteger,
                   .summary = "Letters and digits left as they are at the start",
                   .fallback = "0",
                   .max = kLongestPermuted},
                  {.name = "keep_last",
                   .type = OptionType::kInteger,
                   .summary = "Letters and digits left as they are at the end",
                   .fallback = "0",
                   .max = kLongestPermuted}},
      .example = {R"("fpe")", "Ab-123-45-6789", "Os-460-68-3253"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<FpeMasker>,
  };
}

}  // namespace maskfile::algorithms
