#include <algorithm>
#include <array>

#include "algorithms/permuting/permuting_masker.h"
#include "crypto/hex.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotAUuid{"it is not a UUID: hex digits in groups of 8, 4, 4, 4 and 12", kWrongShapeFix};

constexpr size_t kUuidDigits = 32;
constexpr size_t kUuidKept = 2;
constexpr size_t kUuidMasked = kUuidDigits - kUuidKept;
constexpr unsigned kHexLetters = 6;

bool has_uuid_hyphens(std::string_view value) {
  if (value.size() == 38 && value.front() == '{' && value.back() == '}') value = value.substr(1, 36);
  return value.size() == 36 && value[8] == '-' && value[13] == '-' && value[18] == '-' && value[23] == '-';
}

// The version and variant digits, then the others.
using UuidDigits = std::array<char, kUuidDigits>;

UuidDigits kept_digits_first(const char* digits) {
  UuidDigits moved{digits[12], digits[16]};
  std::memcpy(&moved[2], digits, 12);
  std::memcpy(&moved[14], digits + 13, 3);
  std::memcpy(&moved[17], digits + 17, 15);
  return moved;
}

void put_masked_digits_back(const UuidDigits& moved, char* digits) {
  std::memcpy(digits, &moved[2], 12);
  std::memcpy(digits + 13, &moved[14], 3);
  std::memcpy(digits + 17, &moved[17], 15);
}

bool masks_only_decimals(const UuidDigits& digits) {
  return is_all_digits({&digits[kUuidKept], kUuidMasked});
}

// Case can be kept and reversed only if a result has letters exactly when its value had, and, where the value
// mixes cases, has them in the same places.
class UuidMasker final : public PermutingMasker<UuidMasker> {
 public:
  explicit UuidMasker(Setup& setup) : PermutingMasker(setup.key()) {}

  const Fault* enqueue(Symbols& symbols) {
    if (symbols.size != kUuidDigits || !has_uuid_hyphens(symbols.value)) return &kNotAUuid;
    const UuidDigits digits = kept_digits_first(symbols.data);
    uint8_t seen = 0;
    uint8_t cases = 0;
    for (const char digit : digits) {
      seen |= hex_value(digit);
      cases |= (is_upper(digit) ? kUpper : 0) | (is_lower(digit) ? kLower : 0);
    }
    if (seen == kNotHex) return &kNotAUuid;
    symbols.note = masks_only_decimals(digits) ? kByClass : cases;
    if (symbols.note == kByClass) {
      permuter_.add_symbols({digits.data(), digits.size()}, kUuidKept, kUuidMasked, kHexLetters);
    } else {
      add_bits(digits);
    }
    return nullptr;
  }

  bool finish(const Symbols& symbols) {
    UuidDigits digits = kept_digits_first(symbols.data);
    const std::span<char> masked = std::span(digits).last(kUuidMasked);
    if (symbols.note == kByClass) {
      permuter_.take_symbols(masked, kHexLetters);
    } else {
      write_hex(&to_block(permuter_.take_number())[1], masked.size(), masked.data());
      if (symbols.note == kUpper) std::ranges::transform(masked, masked.begin(), to_upper);
      if (masks_only_decimals(digits)) {
        add_bits(digits);
        return false;
      }
    }
    put_masked_digits_back(digits, symbols.data);
    return true;
  }

 private:
  static constexpr uint8_t kUpper = 1;
  static constexpr uint8_t kLower = 2;
  static constexpr uint8_t kByClass = kUpper | kLower;

  void add_bits(const UuidDigits& digits) {
    Block bytes{};
    read_hex({&digits[kUuidKept], kUuidMasked}, &bytes[1]);
    const char tweak[] = {to_lower(digits[0]), to_lower(digits[1])};
    permuter_.add_number(to_number(bytes), Uint128{1} << 4 * kUuidMasked, {tweak, sizeof tweak});
  }
};

}  // namespace

Algorithm uuid_algorithm() {
  return {
      .name = "uuid",
      .summary = "A UUID of the same version and variant",
      .details =
          "The version digit, the variant digit and the case stay, and the other 30 hex digits are masked. A "
          "UUID gives the same digits in upper and in lower case; one that mixes the two gives others.\n\n"
          "A value is invalid unless it is 8-4-4-4-12 hex digits, with or without braces. Use `regex` for "
          "one with a prefix such as `urn:uuid:`.",
      .construction =
          "[*Permute*](security.md#permutations) the 30 digits as a number below 2^120, with the version and "
          "variant digits in lower case as the tweak, and do so again until they hold a letter. If they held "
          "none, or the UUID mixes cases, put those two digits first and mask as `fpe` does, keeping them, "
          "with radix 6 for a letter.",
      .visible =
          "The version, the variant, the case, and which UUIDs are equal. Also whether the 30 digits hold no "
          "letter and, in mixed case, where the letters stand.",
      .example = {R"("uuid")", "123e4567-e89b-42d3-a456-426614174000",
                  "791e6c8a-74da-4816-ab40-95869ba2643e"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .takes_no_numbers = true,
      .make = make_masker<UuidMasker>,
  };
}

}  // namespace maskfile::algorithms
