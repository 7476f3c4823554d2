#include <algorithm>
#include <array>

#include "algorithms/permuting/permuting_masker.h"
#include "recognise/account_checks.h"
#include "recognise/checksums.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAnIban{"it does not have the length and layout of any country's IBAN", kWrongShapeFix};

constexpr size_t kLongestIban = 34;
constexpr size_t kFewestMaskedInIban = 6;

// The symbols of an IBAN, seen as a body (the country and account) and the checks that follow from it.
class IbanParts {
 public:
  explicit IbanParts(std::span<char> iban) : iban_(iban), national_(find_national_check(text())) {
    const size_t width = national_ ? national_->width : 0;
    national_check_ = iban.last((national_ ? national_->from_end : 0) + width).first(width);
    for (const std::span<char> piece : pieces()) {
      std::ranges::copy(piece, &body_[size_]);
      size_ += piece.size();
    }
  }

  std::span<char> body() { return {body_.data(), size_}; }

  // How the checks differ from the right ones: the national one's error and the remainder modulo 97.
  uint32_t errors() const {
    uint32_t national_error = 0;
    if (national_) {
      const unsigned radix = national_->radix;
      const unsigned expected = expected_national();
      const uint64_t written = radix == 26 ? to_upper(national_check_[0]) - 'A'
                                           : read_digit_run({national_check_.data(), national_check_.size()});
      national_error = (written + radix - expected) % radix + (expected == radix ? radix : 0);
    }
    const unsigned remainder = iban_remainder(text());
    return national_error << 8 | (is_iban_check(check_digits()) ? remainder : remainder == 1);
  }

  // Writes the body back, with checks that have those errors. False if this body allows no such checks.
  bool write(uint32_t wanted) {
    const char* next = body_.data();
    for (const std::span<char> piece : pieces()) {
      std::copy_n(next, piece.size(), piece.begin());
      next += piece.size();
    }
    bool possible = true;
    if (national_) {
      const unsigned radix = national_->radix;
      const unsigned expected = expected_national();
      const unsigned check = (expected + (wanted >> 8)) % radix;
      if (radix == 26) {
        national_check_[0] = static_cast<char>((is_upper(national_check_[0]) ? 'A' : 'a') + check);
      } else {
        write_digit_run(check, national_check_);
      }
      possible = (expected == radix) == (wanted >> 8 >= radix);
    }
    const unsigned remainder = iban_remainder(text());
    if (!is_iban_check(check_digits())) return possible && (remainder == 1) == ((wanted & 0xFF) == 1);
    write_digit_run((check_digits() - 2 + (wanted & 0xFF) + 97 - remainder) % 97 + 2, iban_.subspan(2, 2));
    return possible;
  }

 private:
  std::string_view text() const { return {iban_.data(), iban_.size()}; }
  uint64_t check_digits() const { return read_digit_run(text().substr(2, 2)); }
  unsigned expected_national() const { return national_->expected({&body_[2], size_ - 2}); }
  std::array<std::span<char>, 3> pieces() const {
    return {
        iban_.first(2), {iban_.begin() + 4, national_check_.begin()}, {national_check_.end(), iban_.end()}};
  }

  std::span<char> iban_;
  const NationalCheck* national_;
  std::span<char> national_check_;
  std::array<char, kLongestIban> body_{};
  size_t size_ = 0;
};

class IbanMasker final : public PermutingMasker<IbanMasker> {
 public:
  explicit IbanMasker(Setup& setup) : PermutingMasker(setup.key()), kept_(2 + setup.integer("keep_first")) {}

  const Fault* enqueue(Symbols& symbols) {
    if (!symbols.is_only_spaced() || !has_iban_layout(symbols.text())) return &kNotAnIban;
    IbanParts parts(symbols.all());
    if (parts.body().size() < kept_ + kFewestMaskedInIban) return &kNothingToMask;
    symbols.note = parts.errors();
    add(parts.body());
    return nullptr;
  }

  bool finish(const Symbols& symbols) {
    IbanParts parts(symbols.all());
    permuter_.take_symbols(parts.body().subspan(kept_));
    if (parts.write(symbols.note)) return true;
    add(parts.body());
    return false;
  }

 private:
  void add(std::span<char> body) {
    permuter_.add_symbols({body.data(), body.size()}, kept_, body.size() - kept_);
  }

  size_t kept_;
};

}  // namespace

Algorithm iban_algorithm() {
  return {
      .name = "iban",
      .summary = "An IBAN of the same country, as valid as the original",
      .details =
          "The country, spaces and case stay, and each digit or letter of the account becomes another of its "
          "class. The check digits are right if they were and wrong if they were. So are the national checks "
          "of the 21 countries in the table below; other countries' are not kept. "
          "The bank code is masked too, unless `keep_first` covers it.\n\n"
          "A value is invalid unless it has the length and layout of one of 89 countries in the SWIFT IBAN "
          "Registry, with nothing else but spaces and hyphens, and six characters or more are left to mask.",
      .construction =
          "Leave out the check digits and the national check, and mask the rest as `fpe` does, keeping the "
          "country and `keep_first` more. Set the national check as far above the right one as it was, "
          "modulo 10, 100 or, for a letter, 26. Set the check digits, from 02 to 98, so that the remainder "
          "modulo 97 is what it was.\n\n"
          "Check digits of 00, 01 or 99 stay instead. Mask again, with all checks set, until the result "
          "agrees with the value on whether that remainder is 1, and, for Norway, on whether the national "
          "check would have to be 10.\n\n"
          "| countries | national check, in the account part (BBAN) |\n|---|---|\n"
          "| AL, PL | The eighth digit, over the bank and branch |\n"
          "| EE, FI, NO | The last digit |\n"
          "| BA, ME, MK, PT, RS, SI, TL, XK | The last two digits, by ISO 7064 MOD 97-10 |\n"
          "| BE | The last two digits, the remainder modulo 97 |\n"
          "| FR, MC, MR, TN | The last two digits, the RIB key |\n"
          "| ES | The ninth and tenth digits, as one number |\n"
          "| IT, SM | The first letter, the CIN |",
      .visible =
          "The country, where letters stand, the kept characters, the error of each check, and which IBANs "
          "are equal.",
      .options = {{.name = "keep_first",
                   .type = OptionType::kInteger,
                   .summary = "Characters left as they are after the check digits, such as the bank's code; "
                              "a national check is not counted",
                   .default_json = "0",
                   .max = kLongestIban}},
      .example = {R"("iban")", "DE89 3704 0044 0532 0130 00", "DE32 1611 1781 7050 8486 00"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .takes_no_numbers = true,
      .make = make_masker<IbanMasker>,
  };
}

}  // namespace maskfile::algorithms
