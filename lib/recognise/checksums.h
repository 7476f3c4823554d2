#pragma once

#include <array>
#include <string_view>

#include "values/digits.h"

// The issuers' rules for identifiers.#include "base/text.h"

namespace maskfile {

// Each is true of a whole identifier that its issuer's rules accept. Spaces and hyphens may stand anywhere.
bool luhn_valid(std::string_view text);  // two digits or more
bool card_valid(std::string_view text);  // Luhn, and 12 to 19 digits
bool iban_valid(std::string_view text);  // in either case
bool aba_valid(std::string_view text);
bool nhs_valid(std::string_view text);
bool npi_valid(std::string_view text);
bool ssn_valid(std::string_view text);

// The parts that those are made of. Texts here have no separators.

inline constexpr size_t kShortestCard = 12;
inline constexpr size_t kLongestCard = 19;

// Luhn's sum, in which the last digit counts as it is and every second one before it is doubled.
inline unsigned luhn_sum(std::string_view digits) {
  unsigned sum = 0;
  for_each_eight_digits(digits, [&sum](uint64_t word) {
    constexpr uint64_t kEachPair = 0x0001000100010001;
    const uint64_t doubled_digits = word & 0xFF * kEachPair;
    const uint64_t above_four = (doubled_digits + 3 * kEachPair) >> 3 & kEachPair;
    sum += static_cast<unsigned>((word + doubled_digits - 9 * above_four) * kEachByte >> 56);
  });
  return sum;
}

// Sets digit `at` so that Luhn's sum is the same as `sum`, modulo 10.
inline void restore_luhn_sum(std::span<char> digits, size_t at, unsigned sum) {
  constexpr std::array<uint8_t, 10> kDoubled{0, 2, 4, 6, 8, 1, 3, 5, 7, 9};
  constexpr std::array<uint8_t, 10> kHalved{0, 5, 1, 6, 2, 7, 3, 8, 4, 9};
  const bool is_doubled = (digits.size() - at) % 2 == 0;
  const unsigned digit = digits[at] - '0';
  const unsigned others = luhn_sum({digits.data(), digits.size()}) - (is_doubled ? kDoubled[digit] : digit);
  const unsigned share = (sum + 9 * others) % 10;
  digits[at] = static_cast<char>('0' + (is_doubled ? kHalved[share] : share));
}

inline constexpr std::array<int, 9> kAbaWeights{3, 7, 1, 3, 7, 1, 3, 7, 1};
inline constexpr std::array<int, 10> kNhsWeights{10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
inline constexpr int kNhsModulus = 11;

// There must be a digit for each weight.
int weighted_sum(std::string_view digits, std::span<const int> weights);

// Which range a routing number's first two digits lie in, from 1; 0 if they are not assigned.
int aba_prefix_range(unsigned prefix);
bool is_npi_prefix(unsigned first_digit);
bool is_ssn_area(unsigned area);

// Is this the length and layout of the IBANs of its country?
bool has_iban_layout(std::string_view symbols);
// How many letters and digits the IBANs of the country that `text` starts with have; 0 if it has none.
size_t iban_length(std::string_view text);
// Of the number that `before` and the symbols spell, where A stands for 10 and Z for 35.
unsigned remainder_97(std::string_view symbols, unsigned before = 0);
// That remainder with the first four symbols moved to the end; 1 for a valid IBAN.
unsigned iban_remainder(std::string_view symbols);
// No IBAN has the check digits 00, 01 or 99.
constexpr bool is_iban_check(uint64_t check) {
  return check >= 2 && check <= 98;
}

// Numbers the codes of two letters, in any case, from 0.
inline constexpr size_t kCountryCount = size_t{26} * 26;
constexpr size_t country_index(char first, char second) {
  return 26 * (to_upper(first) - 'A') + to_upper(second) - 'A';
}

}  // namespace maskfile
