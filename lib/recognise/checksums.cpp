#include "recognise/checksums.h"

namespace maskfile {
namespace {

// What follows the check digits in each country of the SWIFT IBAN Registry: counts of digits (n), letters (a)
// and either (c).
constexpr std::string_view kIbanLayouts[] = {
    "AD8n12c",    "AE19n",     "AL8n16c",    "AT16n",      "AZ4a20c", "BA16n",      "BE12n",     "BG4a6n8c",
    "BH4a14c",    "BI23n",     "BR23n1a1c",  "BY4c4n16c",  "CH5n12c", "CR18n",      "CY8n16c",   "CZ20n",
    "DE18n",      "DJ23n",     "DK14n",      "DO4c20n",    "EE16n",   "EG25n",      "ES20n",     "FI14n",
    "FK2a12n",    "FO14n",     "FR10n11c2n", "GB4a14n",    "GE2a16n", "GI4a15c",    "GL14n",     "GR7n16c",
    "GT24c",      "HN4a20n",   "HR17n",      "HU24n",      "IE4a14n", "IL19n",      "IQ4a15n",   "IS22n",
    "IT1a10n12c", "JO4a4n18c", "KW4a22c",    "KZ3n13c",    "LB4n20c", "LC4a24c",    "LI5n12c",   "LT16n",
    "LU3n13c",    "LV4a13c",   "LY21n",      "MC10n11c2n", "MD20c",   "ME18n",      "MK3n10c2n", "MN16n",
    "MR23n",      "MT4a5n18c", "MU4a19n3a",  "NI4a20n",    "NL4a10n", "NO11n",      "OM3n16c",   "PK4a16c",
    "PL24n",      "PS4a21c",   "PT21n",      "QA4a21c",    "RO4a16c", "RS18n",      "RU14n15c",  "SA2n18c",
    "SC4a20n3a",  "SD14n",     "SE20n",      "SI15n",      "SK20n",   "SM1a10n12c", "SO19n",     "ST21n",
    "SV4a20n",    "TL19n",     "TN20n",      "TR6n16c",    "UA6n19c", "VA18n",      "VG4a16n",   "XK16n",
    "YE4a4n18c",
};

// One bit for each place of an IBAN.
struct IbanLayout {
  uint64_t digits = 0b1100;
  uint64_t letters = 0b0011;
  size_t length = 0;
};

constexpr auto kIbanCountries = [] {
  std::array<IbanLayout, kCountryCount> countries{};
  for (const std::string_view text : kIbanLayouts) {
    IbanLayout& layout = countries[country_index(text[0], text[1])];
    layout.length = 4;
    size_t count = 0;
    for (const char c : text.substr(2)) {
      if (is_digit(c)) {
        count = 10 * count + (c - '0');
        continue;
      }
      const uint64_t places = ((uint64_t{1} << count) - 1) << layout.length;
      if (c == 'n') layout.digits |= places;
      if (c == 'a') layout.letters |= places;
      layout.length += count;
      count = 0;
    }
  }
  return countries;
}();

// A text without its spaces and hyphens; empty if it is longer than any identifier.
class Unseparated {
 public:
  explicit Unseparated(std::string_view text) {
    for (const char c : text) {
      if (c == ' ' || c == '-') continue;
      if (size_ == symbols_.size()) {
        size_ = 0;
        return;
      }
      symbols_[size_++] = c;
    }
  }
  std::string_view text() const { return {symbols_.data(), size_}; }
  bool has_digits(size_t least, size_t most) const {
    return size_ >= least && size_ <= most && is_all_digits(text());
  }
  unsigned number(size_t at, size_t count) const {
    return static_cast<unsigned>(read_digit_run(text().substr(at, count)));
  }

 private:
  std::array<char, 64> symbols_{};
  size_t size_ = 0;
};

}  // namespace

bool luhn_valid(std::string_view text) {
  const Unseparated digits(text);
  return digits.has_digits(2, SIZE_MAX) && luhn_sum(digits.text()) % 10 == 0;
}

bool card_valid(std::string_view text) {
  return Unseparated(text).has_digits(kShortestCard, kLongestCard) && luhn_valid(text);
}

bool iban_valid(std::string_view text) {
  const Unseparated iban(text);
  return has_iban_layout(iban.text()) && is_iban_check(iban.number(2, 2)) && iban_remainder(iban.text()) == 1;
}

bool aba_valid(std::string_view text) {
  const Unseparated digits(text);
  return digits.has_digits(9, 9) && aba_prefix_range(digits.number(0, 2)) != 0 &&
         weighted_sum(digits.text(), kAbaWeights) % 10 == 0;
}

bool nhs_valid(std::string_view text) {
  const Unseparated digits(text);
  return digits.has_digits(10, 10) && weighted_sum(digits.text(), kNhsWeights) % kNhsModulus == 0;
}

bool npi_valid(std::string_view text) {
  constexpr unsigned kIssuerSum = 24;  // of 80840, which stands before an NPI on a health card
  const Unseparated digits(text);
  return digits.has_digits(10, 10) && is_npi_prefix(digits.number(0, 1)) &&
         (luhn_sum(digits.text()) + kIssuerSum) % 10 == 0;
}

bool ssn_valid(std::string_view text) {
  const Unseparated digits(text);
  return digits.has_digits(9, 9) && is_ssn_area(digits.number(0, 3)) && digits.number(3, 2) != 0 &&
         digits.number(5, 4) != 0;
}

int weighted_sum(std::string_view digits, std::span<const int> weights) {
  int sum = 0;
  for (size_t i = 0; i < weights.size(); ++i) sum += (digits[i] - '0') * weights[i];
  return sum;
}

int aba_prefix_range(unsigned prefix) {
  if (prefix == 0) return 1;                   // the government
  if (prefix <= 12) return 2;                  // banks
  if (prefix >= 21 && prefix <= 32) return 3;  // thrifts
  if (prefix >= 61 && prefix <= 72) return 4;  // electronic payments
  return prefix == 80 ? 5 : 0;                 // traveller's cheques
}

bool is_npi_prefix(unsigned first_digit) {
  return first_digit == 1 || first_digit == 2;
}

bool is_ssn_area(unsigned area) {
  return area != 0 && area != 666 && area < 900;
}

size_t iban_length(std::string_view text) {
  if (text.size() < 2 || !is_letter(text[0]) || !is_letter(text[1])) return 0;
  return kIbanCountries[country_index(text[0], text[1])].length;
}

bool has_iban_layout(std::string_view symbols) {
  if (symbols.empty() || symbols.size() != iban_length(symbols)) return false;
  const IbanLayout& layout = kIbanCountries[country_index(symbols[0], symbols[1])];
  uint64_t digits = 0;
  uint64_t letters = 0;
  for (size_t i = 0; i < symbols.size(); ++i) {
    digits |= uint64_t{is_digit(symbols[i])} << i;
    letters |= uint64_t{is_letter(symbols[i])} << i;
  }
  return (digits | letters) + 1 == uint64_t{1} << symbols.size() && (layout.digits & letters) == 0 &&
         (layout.letters & digits) == 0;
}

unsigned remainder_97(std::string_view symbols, unsigned before) {
  uint64_t number = before;
  for (; symbols.size() >= 8 && is_all_digits(symbols.substr(0, 8)); symbols.remove_prefix(8)) {
    number = (number * kPowersOfTen[8] + read_digit_run(symbols.substr(0, 8))) % 97;
  }
  for (const char c : symbols) {
    number = is_digit(c) ? 10 * number + (c - '0') : 100 * number + (to_upper(c) - 'A' + 10);
    if (number >= kPowersOfTen[16]) number %= 97;
  }
  return static_cast<unsigned>(number % 97);
}

unsigned iban_remainder(std::string_view symbols) {
  return remainder_97(symbols.substr(0, 4), remainder_97(symbols.substr(4)));
}

}  // namespace maskfile
