#include "recognise/national_ids/id_checks.h"

#include <array>

#include "base/text.h"
#include "recognise/checksums.h"

namespace maskfile::national_ids {
namespace {

using Verdict = IdForm::Verdict;

Verdict valid_if(bool holds) {
  return holds ? Verdict::kValid : Verdict::kInvalid;
}

unsigned sum_by_weights(std::string_view digits, std::span<const uint8_t> weights) {
  unsigned sum = 0;
  for (size_t at = 0; at < weights.size(); ++at) sum += weights[at] * (digits[at] - '0');
  return sum;
}

unsigned british_vat_sum(std::string_view id) {
  static constexpr uint8_t kWeights[] = {8, 7, 6, 5, 4, 3, 2};
  return sum_by_weights(id, kWeights);
}

unsigned dutch_vat_remainder(std::string_view id) {
  return remainder_97(id, remainder_97("NL"));
}

bool has_bsn_check(std::string_view id) {
  return bsn_check(id) == static_cast<unsigned>(id[8] - '0');
}

}  // namespace

unsigned luhn_check_of(std::string_view digits) {
  unsigned sum = 0;
  for (size_t at = digits.size() - 1, place = 0; at-- > 0; ++place) {
    const unsigned digit = digits[at] - '0';
    sum += place % 2 == 1 ? digit : 2 * digit - digit / 5 * 9;
  }
  return 9 * sum % 10;
}

unsigned mod_11_10_check(std::string_view id) {
  // By the product so far plus the next digit.
  static constexpr uint8_t kNext[] = {9, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 2, 4, 6, 8, 10, 1, 3, 5, 7};
  unsigned product = 10;
  for (const char digit : id.substr(0, id.size() - 1)) product = kNext[product + digit - '0'];
  return (11 - product) % 10;
}

unsigned verhoeff_check(std::string_view id) {
  struct Tables {
    std::array<std::array<uint8_t, 10>, 10> product;  // in the dihedral group of a pentagon
    std::array<std::array<uint8_t, 10>, 8> shuffled;  // by place
  };
  static constexpr Tables kTables = [] {
    constexpr uint8_t kShuffle[] = {1, 5, 7, 6, 2, 8, 3, 0, 9, 4};
    Tables tables{};
    for (uint8_t a = 0; a < 10; ++a) {
      for (int b = 0; b < 10; ++b) {
        tables.product[a][b] =
            static_cast<uint8_t>((a < 5 ? a + b : a - b + 10) % 5 + ((a < 5) == (b < 5) ? 0 : 5));
      }
      tables.shuffled[0][a] = a;
      for (int place = 1; place < 8; ++place)
        tables.shuffled[place][a] = kShuffle[tables.shuffled[place - 1][a]];
    }
    return tables;
  }();
  unsigned product = 0;
  for (size_t place = 1; place < id.size(); ++place) {
    product = kTables.product[product][kTables.shuffled[place % 8][id[id.size() - 1 - place] - '0']];
  }
  return product < 5 ? (5 - product) % 5 : product;
}

unsigned bsn_check(std::string_view id) {
  static constexpr uint8_t kWeights[] = {9, 8, 7, 6, 5, 4, 3, 2};
  return sum_by_weights(id, std::span(kWeights).subspan(id.size() == 8 ? 1 : 0)) % 11;
}

unsigned tfn_check(std::string_view id) {
  static constexpr uint8_t kWeights[] = {1, 4, 3, 7, 5, 8, 6, 9};
  const unsigned sum = sum_by_weights(id, std::span(kWeights).first(id.size() - 1));
  // The check's own weight is 10 as the ninth digit and 9 as the eighth: -1 and -2, modulo 11.
  return (id.size() == 9 ? sum : 6 * sum) % 11;
}

unsigned pesel_check(std::string_view id) {
  static constexpr uint8_t kWeights[] = {9, 7, 3, 1, 9, 7, 3, 1, 9, 7};
  return sum_by_weights(id, kWeights) % 10;
}

unsigned ric_check(std::string_view id) {
  static constexpr uint8_t kWeights[] = {7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2};
  return (12 - sum_by_weights(id, kWeights) % 11) % 11;
}

unsigned dni_check(std::string_view id) {
  // A foreigner's X, Y or Z counts as 0, 1 or 2, and K, L and M as nothing.
  const uint64_t letter = id[0] >= 'X' ? id[0] - 'X' : 0;
  const size_t first = is_digit(id[0]) ? 0 : 1;
  return static_cast<unsigned>((letter * 10'000'000 + number_in(id.substr(first, id.size() - 1 - first))) %
                               23);
}

unsigned nir_check(std::string_view id) {
  // Corsica's 2A and 2B count as 19 and 18.
  const uint64_t department = is_digit(id[6]) ? number_in(id.substr(5, 2)) : 19 - (id[6] - 'A');
  const uint64_t whole =
      (number_in(id.substr(0, 5)) * 100 + department) * 1'000'000 + number_in(id.substr(7, 6));
  return static_cast<unsigned>(97 - whole % 97);
}

unsigned codice_fiscale_check(std::string_view id) {
  static constexpr uint8_t kInOddPlaces[] = {1,  0,  5, 7, 9, 13, 15, 17, 19, 21, 2,  4,  18,
                                             20, 11, 3, 6, 8, 12, 14, 16, 10, 22, 25, 24, 23};
  unsigned sum = 0;
  for (size_t at = 0; at + 1 < id.size(); ++at) {
    const unsigned value = id[at] - (is_digit(id[at]) ? '0' : 'A');
    sum += at % 2 == 0 ? kInOddPlaces[value] : value;
  }
  return sum % 26;
}

unsigned brazilian_check_of(std::string_view id, size_t count, unsigned highest) {
  unsigned sum = 0;
  for (unsigned weight = 2; count-- > 0; weight = weight == highest ? 2 : weight + 1) {
    sum += weight * (id[count] - '0');
  }
  return 10 * sum % 11 % 10;
}

Verdict judge_swedish_century(std::string_view id) {
  const bool is_leap_day = id.substr(2, 6) == "000229" || id.substr(2, 6) == "000289";
  return is_leap_day && number_in(id.substr(0, 2)) % 4 != 0 ? Verdict::kInvalid : Verdict::kByChecks;
}

unsigned french_vat_check(std::string_view id) {
  return static_cast<unsigned>((number_in(id.substr(2)) * 100 + 12) % 97);
}

Verdict judge_french_vat(std::string_view id) {
  constexpr std::string_view kAlphabet = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
  const size_t first = kAlphabet.find(id[0]);
  const size_t second = kAlphabet.find(id[1]);
  const size_t key = first < 10 ? 24 * first + second - 10 : 34 * first + second - 100;
  const bool fits_key = (number_in(id.substr(2)) + 1 + key / 11) % 11 == key % 11;
  return fits_key ? Verdict::kByChecks : Verdict::kInvalid;
}

unsigned british_vat_check(std::string_view id) {
  return 96 * british_vat_sum(id) % 97;
}

Verdict judge_british_vat(std::string_view id) {
  const uint64_t remainder = (british_vat_sum(id) + number_in(id.substr(7, 2))) % 97;
  return valid_if(remainder == 0 || (id[0] != '0' && (remainder == 42 || remainder == 55)));
}

unsigned dutch_trader_check(std::string_view id) {
  return 96 - dutch_vat_remainder(id.substr(0, 10)) * 100 % 97;
}

Verdict judge_dutch_trader(std::string_view id) {
  return dutch_vat_remainder(id) == 1 && !has_bsn_check(id) ? Verdict::kByChecks : Verdict::kOtherForm;
}

Verdict judge_dutch_vat(std::string_view id) {
  return valid_if(has_bsn_check(id) || dutch_vat_remainder(id) == 1);
}

}  // namespace maskfile::national_ids
