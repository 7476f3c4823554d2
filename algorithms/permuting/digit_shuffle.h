#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "api/results.h"
#include "crypto/ff1_vector.h"

namespace maskfile::algorithms {

// One layout of digits and punctuation, as tables for SIMD. A value is seen through two windows of 16 bytes,
// so that nothing outside it is touched: its first and its last 16, or, if one will do, its first and last 8.
// The digits that change are shuffled into a block, with FF1's left half ending at byte 7 and its right half
// at byte 15. The digit that makes up Luhn's sum, if there is one, is byte 0.
struct DigitShuffle {
  static constexpr size_t kShortest = 8;
  static constexpr size_t kLongest = 32;
  static constexpr uint8_t kNothing = 0x80;  // as a source in a shuffle

  struct Window {
    Block least;  // '0' at a digit, else the punctuation
    Block range;  // 9 at a digit, else 0
    Block to_digits;
    Block to_tweak;
    Block from_digits;
  };

  // Which byte of the value is at `place` in a window.
  size_t offset(size_t window, size_t place) const {
    return (size <= 16 ? place < 8 : window == 0) ? place : size - 16 + place;
  }

  size_t size = 0;
  std::array<Window, 2> windows{};
  Block tweak{};  // what is added to the digits that go there
  bool has_luhn = false;
  Block doubled{};  // 0xFF at the digits that Luhn's sum doubles
};

// Takes the values that have the layout, and notes their indexes, halves and tweaks. Returns how many; none
// if the CPU cannot shuffle bytes.
size_t gather_digits(const DigitShuffle& shuffle, std::span<const std::string_view> values, uint32_t* indexes,
                     Ff1Halves* halves, Block* tweaks);
// Sets the results of those values: each with the digits of its new halves.
void spread_digits(const DigitShuffle& shuffle, std::span<const std::string_view> values,
                   std::span<const uint32_t> indexes, const Ff1Halves* halves, Results& results);

}  // namespace maskfile::algorithms
