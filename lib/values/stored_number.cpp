#include "values/stored_number.h"

#include <algorithm>
#include <cstring>

#include "values/decimal.h"
#include "values/digits.h"

namespace maskfile {
namespace {

constexpr size_t kDigitsOfEightBytes = 20;

constexpr Fault kNoNumberToStore{"the result is not a number, and the column holds only numbers",
                                 "use a rule that gives numbers, such as integer or noise"};
constexpr Fault kBeyondPicture{"the result has more digits than the column's picture holds",
                               "give the rule \"min\" and \"max\", or add \"on_invalid\""};
constexpr Fault kNoRoomForSign{"the result is negative, and the column's picture has no sign",
                               "give the rule \"min\": 0, or add \"on_invalid\""};

// The signs of packed numbers and of EBCDIC's zones are A to F.
constexpr unsigned kPlusNibble = 0xC;
constexpr unsigned kMinusNibble = 0xD;
constexpr bool is_minus_nibble(unsigned nibble) {
  return nibble == kMinusNibble || nibble == 0xB;
}
constexpr unsigned sign_nibble(unsigned original, bool is_negative, bool is_signed) {
  if (original >= 0xA && is_minus_nibble(original) == is_negative) return original;
  return is_negative ? kMinusNibble : is_signed ? kPlusNibble : 0xF;
}

// A digit with a sign in ASCII, by the digit: EBCDIC's bytes after translation, or those that compilers for
// Unix and Windows write.
constexpr std::string_view kTranslatedPlus = "{ABCDEFGHI";
constexpr std::string_view kTranslatedMinus = "}JKLMNOPQR";
constexpr std::string_view kNativePlus = "0123456789";
constexpr std::string_view kNativeMinus = "pqrstuvwxy";

struct ZonedCharacters {
  char zero, space, plus, minus;
};
constexpr ZonedCharacters zoned_characters(bool is_ebcdic) {
  return is_ebcdic ? ZonedCharacters{'\xF0', '\x40', '\x4E', '\x60'} : ZonedCharacters{'0', ' ', '+', '-'};
}

// The digit in a byte that also holds the sign; above 9 if it is none.
size_t read_overpunch(char byte, bool is_ebcdic, bool& is_negative) {
  const auto bits = static_cast<uint8_t>(byte);
  if (is_ebcdic) {
    is_negative = is_minus_nibble(bits >> 4);
    return bits >= 0xA0 ? bits & 0xF : SIZE_MAX;
  }
  const size_t negative = std::min(kTranslatedMinus.find(byte), kNativeMinus.find(byte));
  is_negative = negative <= 9;
  return is_negative ? negative : std::min(kTranslatedPlus.find(byte), kNativePlus.find(byte));
}

char write_overpunch(unsigned digit, bool is_negative, char original, bool is_ebcdic) {
  if (is_ebcdic)
    return static_cast<char>(sign_nibble(static_cast<uint8_t>(original) >> 4, is_negative, true) << 4 |
                             digit);
  if (std::min(kTranslatedPlus.find(original), kTranslatedMinus.find(original)) <= 9)
    return (is_negative ? kTranslatedMinus : kTranslatedPlus)[digit];
  return (is_negative ? kNativeMinus : kNativePlus)[digit];
}

}  // namespace

// A number as it is stored: without its point, and with zeros in front.
struct NumberCodec::Digits {
  char text[Picture::kMostDigits + 2];
  size_t size = 0;
  bool is_negative = false;

  std::string_view view() const { return {text, size}; }
  std::string_view significant() const {
    return view().substr(std::min(view().find_first_not_of('0'), size));
  }
};

size_t standard_width(const NumberStorage& storage) {
  const size_t digits = storage.picture.size;
  if (storage.is_binary()) return digits <= 4 ? 2 : digits <= 9 ? 4 : 8;
  return storage.usage == Usage::kPacked ? digits / 2 + 1 : digits + (storage.sign_is_separate ? 1 : 0);
}

size_t narrowest_binary_width(const Picture& picture) {
  const Int128 values = power_of_ten(static_cast<int>(picture.size)) * (picture.is_signed ? 2 : 1);
  size_t width = 1;
  while (values > Int128{1} << 8 * width) ++width;
  return width;
}

[[gnu::flatten]] bool NumberCodec::is_valid(const char* bytes) const {
  Digits number;
  return storage_.is_binary() || read_digits(bytes, number) || is_unset(bytes);
}

bool NumberCodec::is_unset(const char* bytes) const {
  const char space = zoned_characters(is_ebcdic_).space;
  const std::string_view field(bytes, storage_.width);
  return std::ranges::all_of(field, [space](char byte) { return byte == space || byte == 0; }) ||
         field.find_first_not_of('\xFF') == field.npos;
}

[[gnu::flatten]] std::optional<size_t> NumberCodec::read(const char* bytes, size_t fewest_digits,
                                                         char* text) const {
  Digits number;
  if (!read_digits(bytes, number)) return is_unset(bytes) ? std::optional<size_t>(0) : std::nullopt;
  const std::string_view digits = number.significant();
  const size_t decimals = std::max(storage_.picture.scale, 0);
  const size_t tens = digits.empty() ? 0 : std::max(-storage_.picture.scale, 0);
  const size_t size = std::max({digits.size() + tens, decimals + 1, fewest_digits});
  char* at = text;
  if (number.is_negative && !digits.empty()) *at++ = '-';
  at = std::fill_n(at, size - digits.size() - tens, '0');
  at = std::copy(digits.begin(), digits.end(), at);
  at = std::fill_n(at, tens, '0');
  if (decimals == 0) return at - text;
  std::copy_backward(at - decimals, at, at + 1);
  *(at - decimals) = '.';
  return at + 1 - text;
}

bool NumberCodec::read_digits(const char* bytes, Digits& number) const {
  if (storage_.is_binary()) {
    read_binary(bytes, number);
    return true;
  }
  const bool is_read =
      storage_.usage == Usage::kPacked ? read_packed(bytes, number) : read_zoned(bytes, number);
  return is_read && (storage_.picture.is_signed || !number.is_negative);
}

bool NumberCodec::read_zoned(const char* bytes, Digits& number) const {
  const ZonedCharacters characters = zoned_characters(is_ebcdic_);
  const size_t size = number.size = std::min(storage_.picture.size, Picture::kMostDigits);
  if (storage_.sign_is_separate) {
    const char sign = storage_.sign_leads ? *bytes++ : bytes[size];
    if (sign != characters.plus && sign != characters.minus && sign != characters.space) return false;
    number.is_negative = sign == characters.minus;
  }
  // Some programs write spaces for the zeros in front.
  size_t at = 0;
  for (; at + 1 < size && bytes[at] == characters.space; ++at) number.text[at] = '0';
  for (; at < size; ++at) number.text[at] = static_cast<char>(bytes[at] ^ characters.zero ^ '0');
  if (storage_.picture.is_signed && !storage_.sign_is_separate) {
    const size_t place = storage_.sign_leads ? 0 : size - 1;
    const size_t digit = read_overpunch(bytes[place], is_ebcdic_, number.is_negative);
    if (digit > 9) return false;
    number.text[place] = static_cast<char>('0' + digit);
  }
  return is_all_digits(number.view());
}

bool NumberCodec::read_packed(const char* bytes, Digits& number) const {
  const size_t width = std::min(storage_.width, sizeof number.text / 2);
  unsigned beyond_nine = 0;  // bit 4 of any digit plus 6
  for (size_t at = 0; at < width; ++at) {
    const auto byte = static_cast<uint8_t>(bytes[at]);
    beyond_nine |= ((byte >> 4) + 6) | (at + 1 != width ? (byte & 0xF) + 6 : 0);
    number.text[2 * at] = static_cast<char>('0' + (byte >> 4));
    number.text[2 * at + 1] = static_cast<char>('0' + (byte & 0xF));
  }
  number.size = 2 * width - 1;
  const unsigned sign = bytes[width - 1] & 0xF;
  number.is_negative = is_minus_nibble(sign);
  // An even count of digits leaves half a byte over, which must be zero.
  return sign >= 0xA && (beyond_nine & 0x10) == 0 &&
         (number.size == storage_.picture.size || number.text[0] == '0');
}

void NumberCodec::read_binary(const char* bytes, Digits& number) const {
  const size_t width = storage_.width;
  const bool lowest_first = storage_.usage == Usage::kNativeBinary && !is_ebcdic_;
  const auto byte = [&](size_t at) {
    return static_cast<uint8_t>(bytes[lowest_first ? width - 1 - at : at]);
  };
  number.is_negative = storage_.picture.is_signed && byte(0) >= 0x80;
  uint64_t bits = number.is_negative ? UINT64_MAX : 0;
  for (size_t at = 0; at < width; ++at) bits = bits << 8 | byte(at);
  const uint64_t magnitude = number.is_negative ? 0 - bits : bits;
  number.size = magnitude < kPowersOfTen[8] ? 8 : magnitude < kPowersOfTen[16] ? 16 : kDigitsOfEightBytes;
  write_digit_run(magnitude, {number.text, number.size});
}

const Fault* NumberCodec::write(std::string_view text, const char* original, char* bytes) const {
  Digits number;
  const Fault* fault = parse(text, storage_.picture.size, number);
  if (fault == &kBeyondPicture && storage_.is_binary()) {
    // Some compilers let COMP outgrow its picture, and then a result may as well.
    Digits before;
    read_binary(original, before);
    if (storage_.usage == Usage::kNativeBinary || before.significant().size() > storage_.picture.size)
      fault = parse(text, kDigitsOfEightBytes, number);
  }
  if (fault != nullptr) return fault;
  if (storage_.is_binary()) return write_binary(number, bytes) ? nullptr : &kBeyondPicture;
  storage_.usage == Usage::kPacked ? write_packed(number, original, bytes)
                                   : write_zoned(number, original, bytes);
  return nullptr;
}

// Gives exactly `most_digits` digits.
const Fault* NumberCodec::parse(std::string_view text, size_t most_digits, Digits& number) const {
  number.size = most_digits;
  std::memset(number.text, '0', sizeof number.text);
  if (storage_.picture.scale == 0 && !text.empty() && text.size() <= most_digits && is_all_digits(text)) {
    text.copy(number.text + most_digits - text.size(), text.size());
    return nullptr;
  }
  const bool has_minus = text.starts_with('-');
  if (has_minus || text.starts_with('+')) text.remove_prefix(1);
  const auto point = static_cast<size_t>(std::ranges::find(text, '.') - text.begin());
  if (text.size() == (point == text.size() ? 0 : 1)) return &kNoNumberToStore;

  ptrdiff_t place =
      static_cast<ptrdiff_t>(most_digits) - storage_.picture.scale - static_cast<ptrdiff_t>(point);
  bool is_zero = true;
  bool fits = true;
  for (size_t at = 0; at < text.size(); ++at) {
    if (at == point) continue;
    if (!is_digit(text[at])) return &kNoNumberToStore;
    is_zero &= text[at] == '0';
    if (static_cast<size_t>(place) < most_digits) {
      number.text[place] = text[at];
    } else {
      fits &= text[at] == '0';
    }
    ++place;
  }
  number.is_negative = has_minus && !is_zero;
  if (number.is_negative && !storage_.picture.is_signed) return &kNoRoomForSign;
  return fits ? nullptr : &kBeyondPicture;
}

void NumberCodec::write_zoned(const Digits& number, const char* original, char* bytes) const {
  const ZonedCharacters characters = zoned_characters(is_ebcdic_);
  char* const digits = bytes + (storage_.sign_is_separate && storage_.sign_leads ? 1 : 0);
  for (size_t at = 0; at < number.size; ++at)
    digits[at] = static_cast<char>(number.text[at] ^ '0' ^ characters.zero);
  if (!storage_.picture.is_signed) return;
  const size_t place = storage_.sign_leads ? 0 : storage_.width - 1;
  if (!storage_.sign_is_separate) {
    bytes[place] = write_overpunch(number.text[place] - '0', number.is_negative, original[place], is_ebcdic_);
  } else if (number.is_negative) {
    bytes[place] = characters.minus;
  } else {
    bytes[place] =
        original[place] == characters.space && !is_unset(original) ? characters.space : characters.plus;
  }
}

void NumberCodec::write_packed(const Digits& number, const char* original, char* bytes) const {
  const size_t width = storage_.width;
  const unsigned sign =
      sign_nibble(original[width - 1] & 0xF, number.is_negative, storage_.picture.is_signed);
  size_t left = number.size;
  const auto take_last = [&]() -> unsigned { return left == 0 ? 0 : number.text[--left] - '0'; };
  bytes[width - 1] = static_cast<char>(take_last() << 4 | sign);
  for (size_t at = width - 1; at-- != 0;) {
    const unsigned low = take_last();
    bytes[at] = static_cast<char>(take_last() << 4 | low);
  }
}

bool NumberCodec::write_binary(const Digits& number, char* bytes) const {
  const size_t width = storage_.width;
  Int128 value = read_digit_run(number.view().substr(1));
  value += Int128{number.text[0] - '0'} * kPowersOfTen[number.size - 1];
  const Int128 limit = Int128{1} << (8 * width - (storage_.picture.is_signed ? 1 : 0));
  if (number.is_negative) value = -value;
  if (value >= limit || value < -limit) return false;
  const bool lowest_first = storage_.usage == Usage::kNativeBinary && !is_ebcdic_;
  for (size_t at = 0; at < width; ++at, value >>= 8)
    bytes[lowest_first ? at : width - 1 - at] = static_cast<char>(value & 0xFF);
  return true;
}

}  // namespace maskfile
