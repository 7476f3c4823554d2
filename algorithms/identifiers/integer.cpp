#include <algorithm>

#include "algorithms/permuting/permuting_masker.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAnInteger{"it is not a whole number", kWrongShapeFix};

// A sign, then digits, bare or in threes with one kind of mark between them.
bool is_spelled_as_integer(const Symbols& symbols) {
  std::string_view text = symbols.value;
  if (text[0] == '-' || text[0] == '+') text.remove_prefix(1);
  if (!symbols.all_digits || symbols.size == 0) return false;
  if (text.size() == symbols.size) return true;

  const size_t head = text.size() % 4;
  if (head == 0 || text.size() - symbols.size != text.size() / 4) return false;
  const char mark = text[head];
  for (size_t at = head; at < text.size(); at += 4) {
    if (text[at] != mark) return false;
  }
  return mark == ',' || mark == ' ' || mark == '\'';
}

class IntegerMasker final : public PermutingMasker<IntegerMasker> {
 public:
  explicit IntegerMasker(Setup& setup) : PermutingMasker(setup.key()) {}

  const Fault* enqueue(Symbols& symbols) {
    if (!is_spelled_as_integer(symbols)) return &kNotAnInteger;
    const size_t zeros = std::min<size_t>(symbols.text().find_first_not_of('0'), symbols.size);
    symbols.note = static_cast<uint32_t>(symbols.size - zeros);
    if (symbols.note != 0) permuter_.add_digits(symbols.text().substr(zeros), "", 1);
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    if (symbols.note != 0) permuter_.take_digits(symbols.all().last(symbols.note), 1);
  }
};

}  // namespace

Algorithm integer_algorithm() {
  return {
      .name = "integer",
      .summary = "A whole number with the same sign and digit count",
      .details =
          "For keys that must stay numbers. Leading zeros are padding and stay, and no new one appears, so "
          "`42`, `0042` and `-42` get the same digits. Zero stays zero, since no other number has its sign. "
          "A result with ten digits may pass 2^31 and one with nineteen 2^63, though the value did not.\n\n"
          "A value is a sign, if any, and digits, which commas, spaces or apostrophes may group in threes. "
          "Anything else, `1.0` included, is invalid, and so is a value of over 256 characters.",
      .construction =
          "With *n* digits after the leading zeros, subtract 10^(*n* − 1), "
          "[*permute*](security.md#permutations) that below 9 · 10^(*n* − 1) with an empty tweak, and add it "
          "back. From seven digits on, FF1 runs in radix 10 with length *n*.",
      .visible = "The sign, the number of digits, zeros, and which numbers are equal apart from sign.",
      .example = {R"("integer")", "-73104", "-96972"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .marks = kNumeric,
      .make = make_masker<IntegerMasker>,
  };
}

}  // namespace maskfile::algorithms
