#include <algorithm>
#include <optional>
#include <utility>

#include "algorithms/numbers/bounds.h"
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

// The magnitudes with one sign and digit count that lie within the bounds.
struct Magnitudes {
  Int128 least = 0;
  Int128 count = 0;
};

class IntegerMasker final : public PermutingMasker<IntegerMasker> {
 public:
  explicit IntegerMasker(Setup& setup) : PermutingMasker(setup.key()), bounds_(setup) {
    for (const auto& [option, bound] : {std::pair("min", &bounds_.min), std::pair("max", &bounds_.max)}) {
      if (!*bound) continue;
      *bound = normalize(**bound);
      if ((*bound)->scale != 0) setup.fail(option, "this must be a whole number");
    }
  }

  const Fault* enqueue(Symbols& symbols) {
    if (!is_spelled_as_integer(symbols)) return &kNotAnInteger;
    const size_t zeros = std::min<size_t>(symbols.text().find_first_not_of('0'), symbols.size);
    const std::string_view digits = symbols.text().substr(zeros);
    symbols.note = static_cast<uint32_t>(digits.size());
    if (bounds_.given()) {
      const bool is_negative = symbols.value[0] == '-';
      if (digits.size() > Decimal::kMaxDigits) {
        if (bounds_.away_from_zero(is_negative)) return &kOutOfBounds;
      } else {
        Int128 magnitude = 0;
        for (const char digit : digits) magnitude = 10 * magnitude + (digit - '0');
        if (!bounds_.hold({is_negative ? -magnitude : magnitude})) return &kOutOfBounds;
        if (const std::optional<Magnitudes> range = cut_range(symbols)) {
          if (range->count > 1) permuter_.add_number(magnitude - range->least, range->count, "");
          return nullptr;
        }
      }
    }
    if (symbols.note != 0) permuter_.add_digits(digits, "", 1);
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    const std::span<char> digits = symbols.all().last(symbols.note);
    if (const std::optional<Magnitudes> range = bounds_.given() ? cut_range(symbols) : std::nullopt) {
      if (range->count == 1) return;
      DecimalText room;
      std::ranges::copy(digits_of(range->least + static_cast<Int128>(permuter_.take_number()), room),
                        digits.begin());
    } else if (!digits.empty()) {
      permuter_.take_digits(digits, 1);
    }
  }

 private:
  // Nothing if the bounds leave every number with the value's sign and digit count. Those mask as they do
  // with no bounds, so that a narrow column still joins a wide one as far as it can.
  std::optional<Magnitudes> cut_range(const Symbols& symbols) const {
    if (symbols.note == 0 || symbols.note > Decimal::kMaxDigits) return std::nullopt;
    const bool is_negative = symbols.value[0] == '-';
    const int sign = is_negative ? -1 : 1;
    const Int128 first = power_of_ten(static_cast<int>(symbols.note) - 1);
    const Int128 last = 10 * first - 1;
    const std::optional<Decimal>& inner = bounds_.toward_zero(is_negative);
    const std::optional<Decimal>& outer = bounds_.away_from_zero(is_negative);
    const Int128 least = inner ? std::max(first, sign * inner->units) : first;
    const Int128 most = outer ? std::min(last, sign * outer->units) : last;
    if (least == first && most == last) return std::nullopt;
    return Magnitudes{least, most - least + 1};
  }

  Bounds bounds_;
};

}  // namespace

Algorithm integer_algorithm() {
  return {
      .name = "integer",
      .summary = "A whole number with the same sign and digit count",
      .details =
          R"(For keys that must stay numbers. Leading zeros are padding and stay, and no new one appears, so `42`,
`0042` and `-42` get the same digits. Zero stays zero, since no other number has its sign.

A result with ten digits may pass 2^31 though the value did not, so give `max` the limit of the column's type:
32767 for `smallint`, 2147483647 for `int` and 9223372036854775807 for `bigint`. Results then stay within `min` and
`max`, and are still one-to-one. A bound changes only the results that have as many digits as it has, so columns
that are joined need the same bounds. A number that is alone among those stays as it is, such as 100 under
`"max": 100`.

A value is a sign, if any, and digits, which commas, spaces or apostrophes may group in threes. Anything else, `1.0`
included, is invalid, and so is a value of over 256 characters or outside the bounds.)",
      .construction = R"(With *n* digits after the leading zeros, subtract 10^(*n* − 1),
[*permute*](security.md#permutations) that below 9 · 10^(*n* − 1) with an empty tweak, and add it back. From seven
digits on, FF1 runs in radix 10 with length *n*. If the bounds leave only the magnitudes from *a* to *b* of those with
the value's sign and *n* digits, subtract *a*, permute below *b* − *a* + 1, and add *a* back.)",
      .visible =
          R"(The sign, the number of digits, zeros, and which numbers are equal apart from sign. If the ids count
up, the order of the rows gives the originals, so export them in a random order.
[Security](security.md#what-a-recipient-can-work-out) explains.)",
      .options = {{"min", OptionType::kNumber, "The least value and result"},
                  {"max", OptionType::kNumber, "The greatest value and result"}},
      .example = {R"("integer")", "-73104", "-96972"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .marks = kNumeric,
      .make = make_masker<IntegerMasker>,
  };
}

}  // namespace maskfile::algorithms
