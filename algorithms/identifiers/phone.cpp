#include <algorithm>
#include <array>

#include "algorithms/permuting/digit_fields.h"
#include "algorithms/permuting/permuting_masker.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAPhoneNumber{"it is not a phone number of 4 to 20 digits, with or without an extension",
                                 kWrongShapeFix};

constexpr size_t kShortestPhone = 4;
constexpr size_t kLongestPhone = 20;
constexpr size_t kNanpDigits = 10;

// Calling codes (ITU-T E.164) are 1 and 7, these, and otherwise three digits long.
constexpr std::array<uint8_t, 44> kTwoDigitCallingCodes{
    20, 27, 30, 31, 32, 33, 34, 36, 39, 40, 41, 43, 44, 45, 46, 47, 48, 49, 51, 52, 53, 54,
    55, 56, 57, 58, 60, 61, 62, 63, 64, 65, 66, 81, 82, 84, 86, 90, 91, 92, 93, 94, 95, 98};

size_t calling_code_length(std::string_view digits) {
  if (digits[0] == '0') return 0;
  if (digits[0] == '1' || digits[0] == '7') return 1;
  return std::ranges::binary_search(kTwoDigitCallingCodes, read_digit_run(digits.substr(0, 2))) ? 2 : 3;
}

// Where the national number starts: after the country code and what is dialled before a long-distance call.
size_t national_start(std::string_view value, std::string_view digits) {
  const auto past_zeros = [digits](size_t at) {
    return std::min(digits.find_first_not_of('0', at), digits.size());
  };
  size_t at = 0;
  if (value.substr(0, value.find(digits[0])).find('+') != std::string_view::npos) {
    at = calling_code_length(digits);
  } else if (digits.starts_with("00")) {
    at = 2 + calling_code_length(digits.substr(2));
  }
  at = past_zeros(at);
  return digits.size() - at == kNanpDigits + 1 && digits[at] == '1' ? past_zeros(at + 1) : at;
}

bool is_extension(std::string_view symbols) {
  const size_t letters = std::ranges::find_if(symbols, is_digit) - symbols.begin();
  const auto is_word = [&](std::string_view word) {
    return equal_ignoring_case(symbols.substr(0, letters), word);
  };
  return (is_word("x") || is_word("ext") || is_word("extn") || is_word("extension")) &&
         letters < symbols.size() && is_all_digits(symbols.substr(letters));
}

int nanp_exchange_kind(unsigned code) {
  if (code < 200) return static_cast<int>(code / 100);
  return code % 100 == 11 ? 2 : 3;
}

int nanp_area_kind(unsigned code) {
  return code >= 200 && code / 10 % 10 == 9 ? 2 : nanp_exchange_kind(code);
}

class PhoneMasker final : public PermutingMasker<PhoneMasker> {
 public:
  explicit PhoneMasker(Setup& setup)
      : PermutingMasker(setup.key()), keep_first_(setup.integer("keep_first")) {
    if (keep_first_ > 3) return;
    keep_first_ == 0 ? nanp_.add_field(3, nanp_area_kind) : nanp_.add_field(3 - keep_first_);
    nanp_.add_field(3, nanp_exchange_kind).add_field(4);
  }

  const Fault* enqueue(Symbols& symbols) {
    const std::string_view digits = symbols.text().substr(0, digit_count(symbols));
    const std::string_view rest = symbols.text().substr(digits.size());
    if (digits.size() < kShortestPhone || digits.size() > kLongestPhone ||
        !(rest.empty() || is_extension(rest)))
      return &kNotAPhoneNumber;
    symbols.note = static_cast<uint32_t>(national_start(symbols.value, digits));
    const std::string_view national = digits.substr(symbols.note);
    if (national.size() <= keep_first_) return &kNothingToMask;

    const std::string_view kept = national.substr(0, keep_first_);
    if (is_nanp_like(national.size())) {
      nanp_.enqueue(national.substr(keep_first_), kept, permuter_);
    } else {
      permuter_.add_digits(national.substr(keep_first_), kept, lowest_first_digit(national.size()));
    }
    if (!rest.empty()) permuter_.add_digits(rest.substr(rest.size() - extension_digits(symbols)), "x");
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    const size_t digits = digit_count(symbols);
    const size_t national = digits - symbols.note;
    const std::span<char> masked = symbols.part(symbols.note + keep_first_, national - keep_first_);
    is_nanp_like(national) ? nanp_.finish(masked, permuter_)
                           : permuter_.take_digits(masked, lowest_first_digit(national));
    if (digits != symbols.size) permuter_.take_digits(symbols.all().last(extension_digits(symbols)));
  }

 private:
  static size_t digit_count(const Symbols& symbols) {
    return symbols.all_digits ? symbols.size
                              : std::ranges::find_if(symbols.all(), is_letter) - symbols.all().begin();
  }
  static size_t extension_digits(const Symbols& symbols) {
    return symbols.size - 1 - symbols.text().find_last_not_of("0123456789");
  }

  bool is_nanp_like(size_t national) const { return national == kNanpDigits && keep_first_ <= 3; }
  // The result must not start with a digit that national_start() would pass over.
  unsigned lowest_first_digit(size_t national) const {
    if (keep_first_ != 0) return 0;
    return national == kNanpDigits + 1 ? 2 : 1;
  }

  size_t keep_first_;
  DigitFields nanp_;
};

}  // namespace

Algorithm phone_algorithm() {
  return {
      .name = "phone",
      .summary = "A phone number with the same layout and country code",
      .details =
          "What stays: punctuation, a country code after `+` or `00`, the zeros that follow it or start the "
          "number, and the 1 before ten more digits. The national number that is left masks alike however it "
          "is written, so `+44 20 7946 0958` and `020 7946 0958` agree. That holds only where the trunk "
          "prefix is 0 or 1. A North American number keeps a "
          "possible area code and exchange. An extension after `x`, `ext`, `extn` or `extension` is masked "
          "too. A result may be somebody's real number.\n\n"
          "A value is invalid if it has other letters, fewer than 4 or more than 20 digits before the "
          "extension, or nothing left to mask.",
      .construction =
          "If the national number has ten digits and at most three are kept, [*permute by "
          "fields*](security.md#fields): the area code (or what is not kept of it, with one kind), the "
          "exchange, and four digits. A code is of kind 0 or 1 if it starts with that digit, of kind 2 if it "
          "ends in 11 or is an area code with 9 in the middle, and else of kind 3.\n\n"
          "Otherwise [*permute*](security.md#permutations) the digits that are not kept, with the kept ones "
          "as the tweak. If none is kept, do so as `integer` does, so that the first digit stays above 0, or "
          "above 1 in a number of eleven digits. The extension is a decimal number with the tweak `x`.",
      .visible =
          "The layout, the length, the country code, the kept digits, the kinds of the codes in a number of "
          "ten digits, and which national numbers and extensions are equal.",
      .options = {{.name = "keep_first",
                   .type = OptionType::kInteger,
                   .summary =
                       "Digits of the national number left as they are; 3 keeps a North American area code",
                   .default_json = "0",
                   .max = kLongestPhone}},
      .example = {R"("phone")", "+1 (617) 555-0142", "+1 (456) 594-8616"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<PhoneMasker>,
  };
}

}  // namespace maskfile::algorithms
