#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "crypto/ff1.h"
#include "crypto/small_cycle.h"
#include "values/digits.h"

namespace maskfile::algorithms {

// The keyed permutations of a column. Add each value with its tweak, run, then take the results in the same
// order, each with the function that matches its `add`. Values may be added for the next run meanwhile.
// Every domain must have two members or more.
class Permuter {
 public:
  explicit Permuter(const Key& key) : cycle_(key), narrow_(key), wide_(key), long_(key) {}

  // A number below `size`.
  void add_number(Uint128 value, Uint128 size, std::string_view tweak);
  Uint128 take_number();

  // Digits, the first of which is `lowest` or more and stays so.
  void add_digits(std::string_view digits, std::string_view tweak, unsigned lowest = 0) {
    if (digits.size() > kNarrowDigits) return add_many_digits(digits, tweak, lowest);
    const uint64_t least = lowest * kPowersOfTen[digits.size() - 1];
    add_word(10, digits.size(), tweak, read_digit_run(digits) - least, kPowersOfTen[digits.size()] - least);
  }
  void take_digits(std::span<char> digits, unsigned lowest = 0) {
    if (digits.size() > kNarrowDigits) return take_many_digits(digits, lowest);
    write_digit_run(take_word() + lowest * kPowersOfTen[digits.size() - 1], digits);
  }

  // `count` of a text's ASCII letters and digits, from `first` on. A digit stays a digit, and a letter stays
  // one of the first `letters` and keeps its case. The rest of the text and the classes make the tweak.
  void add_symbols(std::string_view text, size_t first, size_t count, unsigned letters = 26);
  // `symbols` must still hold the classes that were added.
  void take_symbols(std::span<char> symbols, unsigned letters = 26);

  // Numerals of any radices up to 2^16, the first of which counts most.
  struct Numeral {
    uint32_t value = 0;
    uint32_t radix = 0;
  };
  void add_numerals(std::span<const Numeral> numerals, std::string_view tweak);
  // `numerals` must still hold the radices that were added.
  void take_numerals(std::span<Numeral> numerals);

  void run(Direction direction);

 private:
  enum class Route : uint8_t { kCycle, kNarrow, kWide, kLong };
  static constexpr size_t kNarrowDigits = 18;

  void add_word(uint32_t radix, size_t length, std::string_view tweak, uint64_t value, uint64_t size) {
    if (size < SmallCycle::kLimit) {
      cycle_.add(static_cast<uint32_t>(size), tweak, static_cast<uint32_t>(value));
      queued_.push_back(Route::kCycle);
    } else {
      narrow_.add(radix, length, tweak, value, size - 1);
      queued_.push_back(Route::kNarrow);
    }
  }
  uint64_t take_word() { return *next_route_++ == Route::kCycle ? *next_cycle_++ : *next_narrow_++; }
  void add_natural(uint32_t radix, size_t length, std::string_view tweak, const Natural& value,
                   const Natural& last);
  Natural take_natural();
  void add_many_digits(std::string_view digits, std::string_view tweak, unsigned lowest);
  void take_many_digits(std::span<char> digits, unsigned lowest);

  SmallCycle cycle_;
  Ff1<uint64_t> narrow_;
  Ff1<Uint128> wide_;
  Ff1<Natural> long_;
  std::vector<Route> queued_;
  std::vector<Route> ran_;
  const Route* next_route_ = nullptr;
  const uint32_t* next_cycle_ = nullptr;
  const uint64_t* next_narrow_ = nullptr;
  const Uint128* next_wide_ = nullptr;
  const Natural* next_long_ = nullptr;
  std::string tweak_;
};

}  // namespace maskfile::algorithms
