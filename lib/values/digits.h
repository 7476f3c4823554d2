#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/machine_word.h"
#include "base/text.h"

// Runs of ASCII digits, eight at a time. Nothing here reads or writes outside its run.
namespace maskfile {

// As many digits as always fit a word.
inline constexpr size_t kWordDigits = 19;

inline constexpr auto kPowersOfTen = [] {
  std::array<uint64_t, kWordDigits + 1> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

// Eight digits as bytes from 0 to 9, the first in the lowest.
inline uint64_t load_eight_digits(const char* digits) {
  return load_word<std::endian::little>(digits) ^ '0' * kEachByte;
}

// Calls `use` with such words from left to right. The first is filled up with leading zeros.
template <class Use>
[[gnu::always_inline]] inline void for_each_eight_digits(std::string_view digits, Use use) {
  const size_t head = digits.size() % 8;
  if (digits.size() < 8) {
    uint64_t word = 0;
    for (const char digit : digits) word = word >> 8 | uint64_t{static_cast<uint8_t>(digit ^ '0')} << 56;
    use(word);
  } else if (head != 0) {
    use(load_eight_digits(digits.data()) << 8 * (8 - head));
  }
  for (size_t at = head; at < digits.size(); at += 8) use(load_eight_digits(digits.data() + at));
}

inline bool is_all_digits(std::string_view text) {
  uint64_t seen = 0;
  for_each_eight_digits(text, [&seen](uint64_t word) { seen |= word | (word + 6 * kEachByte); });
  return (seen & 0xF0 * kEachByte) == 0;
}

inline uint64_t number_of_eight(uint64_t word) {
  word = (word * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return (word * (uint64_t{10000} << 32 | 1)) >> 32;
}

// Two fours, then four twos, then eight ones; the multipliers divide by 10,000, 100 and 10.
inline uint64_t eight_of_number(uint64_t number) {
  const uint64_t myriads = number * 109951163 >> 40;
  const uint64_t fours = myriads | (number - 10000 * myriads) << 32;
  const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
  const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
  return tens | (twos - 10 * tens) << 8;
}

// Up to kWordDigits.
inline uint64_t read_digit_run(std::string_view digits) {
  uint64_t number = 0;
  if (digits.size() < 8) {
    for (const char digit : digits) number = 10 * number + (digit - '0');
    return number;
  }
  for_each_eight_digits(digits,
                        [&](uint64_t word) { number = number * kPowersOfTen[8] + number_of_eight(word); });
  return number;
}

// Fills `digits` with the number, which must fit, and leading zeros.
inline void write_digit_run(uint64_t number, std::span<char> digits) {
  size_t left = digits.size();
  for (; left >= 8; left -= 8, number /= kPowersOfTen[8]) {
    store_word<std::endian::little>(eight_of_number(number % kPowersOfTen[8]) | '0' * kEachByte,
                                    &digits[left - 8]);
  }
  for (; left != 0; number /= 10) digits[--left] = static_cast<char>('0' + number % 10);
}

}  // namespace maskfile
