#include <algorithm>
#include <array>

#include "algorithms/permuting/permuting_masker.h"
#include "recognise/checksums.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotACard{"it is not a card number of 12 to 19 digits", kWrongShapeFix};

// The last digit that is not kept makes up Luhn's sum, and those before it are permuted.
class CardMasker final : public PermutingMasker<CardMasker> {
 public:
  explicit CardMasker(Setup& setup)
      : PermutingMasker(setup.key()),
        keep_first_(setup.integer("keep_first")),
        keep_last_(setup.integer("keep_last")) {
    if (keep_first_ + keep_last_ + 2 > kLongestCard) {
      setup.fail("", "the kept digits leave nothing of any card to mask; keep 17 or fewer");
    }
    shortcut_.emplace(setup.key(), UniformDigits::Settings{keep_first_, keep_last_, true});
  }

  const Fault* enqueue(Symbols& symbols) {
    if (!symbols.all_digits || symbols.size < kShortestCard || symbols.size > kLongestCard) return &kNotACard;
    if (symbols.size < keep_first_ + keep_last_ + 2) return &kNothingToMask;
    symbols.note = luhn_sum(symbols.text());
    std::string_view tweak(symbols.data, keep_first_);
    std::array<char, kLongestCard> ends;
    if (keep_last_ != 0) {
      std::ranges::copy(symbols.all().last(keep_last_), std::ranges::copy(tweak, ends.begin()).out);
      tweak = {ends.data(), keep_first_ + keep_last_};
    }
    permuter_.add_digits({symbols.data + keep_first_, permuted_count(symbols)}, tweak);
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    permuter_.take_digits(symbols.part(keep_first_, permuted_count(symbols)));
    restore_luhn_sum(symbols.all(), symbols.size - keep_last_ - 1, symbols.note);
  }

 private:
  size_t permuted_count(const Symbols& symbols) const { return symbols.size - keep_first_ - keep_last_ - 1; }

  size_t keep_first_;
  size_t keep_last_;
};

}  // namespace

Algorithm card_algorithm() {
  return {
      .name = "card",
      .summary = "A payment card number with the same issuer and Luhn validity",
      .details =
          "The issuer's digits and all separators stay. A number that passes the Luhn check still does, and "
          "one that fails still fails. A result may happen to be somebody's real card.\n\n"
          "A value is invalid if it has a letter, fewer than 12 or more than 19 digits, or fewer than two "
          "digits between the kept ends.",
      .construction =
          "Of the digits between the kept ends, [*permute*](security.md#permutations) all but the last as "
          "one decimal number. The tweak is the kept digits in ASCII. Then set that last digit so that the "
          "Luhn sum of the whole number, modulo 10, is what it was.",
      .visible =
          "The kept digits, the length, the separators, the Luhn sum modulo 10, and which numbers are equal.",
      .options = {{.name = "keep_first",
                   .type = OptionType::kInteger,
                   .summary = "Digits left as they are at the start",
                   .default_json = "6",
                   .max = kLongestCard},
                  {.name = "keep_last",
                   .type = OptionType::kInteger,
                   .summary = "Digits left as they are at the end",
                   .default_json = "0",
                   .max = kLongestCard}},
      .example = {R"("card")", "4111 1111 1111 1111", "4111 1121 3407 8634"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<CardMasker>,
  };
}

}  // namespace maskfile::algorithms
