#include "recognise/account_checks.h"

#include <algorithm>
#include <array>
#include <span>

#include "recognise/checksums.h"

namespace maskfile {
namespace {

unsigned belgian_check(std::string_view account) {
  const unsigned remainder = remainder_97(account);
  return remainder == 0 ? 97 : remainder;
}

unsigned iso_7064_check(std::string_view account) {
  return 98 - remainder_97(account) * 100 % 97;
}

// The clé RIB.
unsigned french_check(std::string_view account) {
  constexpr std::string_view kLetterDigits = "12345678912345678923456789";
  std::array<char, 21> digits{};
  std::ranges::transform(account, digits.begin(),
                         [&](char c) { return is_digit(c) ? c : kLetterDigits[to_upper(c) - 'A']; });
  return 97 - remainder_97({digits.data(), account.size()}) * 100 % 97;
}

// One digit for the bank and branch, one for the account.
unsigned spanish_check(std::string_view account) {
  static constexpr std::array<int, 10> kWeights{1, 2, 4, 8, 5, 10, 9, 7, 3, 6};
  const auto digit = [](std::string_view digits) {
    const int check = (11 - weighted_sum(digits, std::span(kWeights).last(digits.size())) % 11) % 11;
    return check == 10 ? 1 : check;
  };
  return 10 * digit(account.substr(0, 8)) + digit(account.substr(8));
}

// The CIN, a letter.
unsigned italian_check(std::string_view account) {
  static constexpr std::array<unsigned, 26> kOddPlaces{1,  0,  5, 7, 9, 13, 15, 17, 19, 21, 2,  4,  18,
                                                       20, 11, 3, 6, 8, 12, 14, 16, 10, 22, 25, 24, 23};
  unsigned sum = 0;
  for (size_t i = 0; i < account.size(); ++i) {
    const unsigned value = is_digit(account[i]) ? account[i] - '0' : to_upper(account[i]) - 'A';
    sum += i % 2 == 0 ? kOddPlaces[value] : value;
  }
  return sum % 26;
}

unsigned norwegian_check(std::string_view account) {
  static constexpr std::array<int, 10> kWeights{5, 4, 3, 2, 7, 6, 5, 4, 3, 2};
  return (11 - weighted_sum(account, kWeights) % 11) % 11;
}

unsigned finnish_check(std::string_view account) {
  std::array<char, 14> digits;
  digits.fill('0');
  std::ranges::copy(account, digits.begin());
  return 9 * luhn_sum({digits.data(), digits.size()}) % 10;
}

unsigned tens_complement(std::string_view digits, std::span<const int> weights) {
  return 9 * weighted_sum(digits, weights) % 10;
}

// Albania and Poland check the bank and branch alone.
unsigned albanian_check(std::string_view account) {
  return tens_complement(account, std::array{9, 7, 3, 1, 9, 7, 3});
}

unsigned polish_check(std::string_view account) {
  return tens_complement(account, std::array{3, 9, 7, 1, 3, 9, 7});
}

unsigned estonian_check(std::string_view account) {
  return tens_complement(account.substr(2), std::array{7, 1, 3, 7, 1, 3, 7, 1, 3, 7, 1, 3, 7});
}

constexpr NationalCheck kNationalChecks[] = {
    {"AL", 16, 1, 10, albanian_check},        {"BA ME MK PT RS SI TL XK", 0, 2, 100, iso_7064_check},
    {"BE", 0, 2, 100, belgian_check},         {"EE", 0, 1, 10, estonian_check},
    {"ES", 10, 2, 100, spanish_check},        {"FI", 0, 1, 10, finnish_check},
    {"FR MC MR TN", 0, 2, 100, french_check}, {"IT SM", 22, 1, 26, italian_check},
    {"NO", 0, 1, 10, norwegian_check},        {"PL", 16, 1, 10, polish_check},
};

constexpr auto kNationalCheckOf = [] {
  std::array<const NationalCheck*, kCountryCount> checks{};
  for (const NationalCheck& check : kNationalChecks) {
    for (size_t at = 0; at < check.countries.size(); at += 3) {
      checks[country_index(check.countries[at], check.countries[at + 1])] = &check;
    }
  }
  return checks;
}();

}  // namespace

const NationalCheck* find_national_check(std::string_view iban) {
  return kNationalCheckOf[country_index(iban[0], iban[1])];
}

}  // namespace maskfile
