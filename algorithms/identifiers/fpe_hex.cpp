#include <algorithm>

#include "algorithms/identifiers/fpe_alphabets.h"
#include "algorithms/permuting/permuting_masker.h"
#include "crypto/hex.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotHexDigits{"it has a letter that is no hex digit",
                              R"(take "alphabet" out of the rule, or give it an "on_invalid")"};

// Letters move among the digits, since their places alone would tell one random id from all others. But case
// can be reversed only if a result has letters exactly when its value had, and, where the value mixes cases,
// has them in the same places.
class HexFpeMasker final : public PermutingMasker<HexFpeMasker> {
 public:
  HexFpeMasker(const Key& key, KeptEnds kept) : PermutingMasker(key), kept_(kept) {}

  const Fault* enqueue(Symbols& symbols) {
    const std::span<char> digits = digits_of(symbols);
    if (std::ranges::any_of(digits, [](char digit) { return hex_value(digit) == kNotHex; }))
      return &kNotHexDigits;
    if (digits.size() <= kept_.both()) return &kNothingToMask;
    const std::span<char> masked = masked_of(digits);
    const bool has_capital = std::ranges::any_of(masked, is_upper);
    const bool has_small = std::ranges::any_of(masked, is_lower);
    symbols.note = has_capital == has_small ? kByClass : has_capital ? kCapitals : kSmall;
    if (symbols.note == kByClass) {
      permuter_.add_symbols({digits.data(), digits.size()}, kept_.first, masked.size(), kLetters);
    } else {
      add_as_number(digits);
    }
    return nullptr;
  }

  bool finish(const Symbols& symbols) {
    const std::span<char> masked = masked_of(digits_of(symbols));
    if (symbols.note == kByClass) {
      permuter_.take_symbols(masked, kLetters);
      return true;
    }
    numerals_.assign(masked.size(), {0, 16});
    permuter_.take_numerals(numerals_);
    const std::string_view spelling = symbols.note == kCapitals ? "0123456789ABCDEF" : "0123456789abcdef";
    for (size_t i = 0; i < masked.size(); ++i) masked[i] = spelling[numerals_[i].value];
    if (!is_all_digits({masked.data(), masked.size()})) return true;
    add_as_number(digits_of(symbols));
    return false;
  }

 private:
  enum Spelling : uint8_t { kByClass, kCapitals, kSmall };
  static constexpr unsigned kLetters = 6;

  // Without the `0x` of `0x1F` or the `x` of PostgreSQL's `\x1f`.
  static std::span<char> digits_of(const Symbols& symbols) {
    const std::string_view value = symbols.value;
    if (value.starts_with("0x") || value.starts_with("0X")) return symbols.all().subspan(2);
    return symbols.all().subspan(value.starts_with("\\x") ? 1 : 0);
  }
  std::span<char> masked_of(std::span<char> digits) const {
    return digits.subspan(kept_.first, digits.size() - kept_.both());
  }

  void add_as_number(std::span<char> digits) {
    numerals_.clear();
    for (const char digit : masked_of(digits)) numerals_.push_back({hex_value(digit), 16});
    tweak_.resize(digits.size());
    std::ranges::transform(digits, tweak_.begin(), to_lower);
    std::fill_n(&tweak_[kept_.first], numerals_.size(), '%');
    permuter_.add_numerals(numerals_, tweak_);
  }

  KeptEnds kept_;
  std::vector<Permuter::Numeral> numerals_;
  std::string tweak_;
};

}  // namespace

std::unique_ptr<Masker> make_hex_fpe(const Key& key, KeptEnds kept) {
  return std::make_unique<HexFpeMasker>(key, kept);
}

}  // namespace maskfile::algorithms
