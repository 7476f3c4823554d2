#include "algorithms/permuting/permuter.h"

#include <algorithm>

namespace maskfile::algorithms {
namespace {

constexpr size_t kWideDigits = 38;
// As many letters as always fit a word.
constexpr size_t kWordSymbols = 13;

// The exponent if `number` is a power of ten, else 0. Since 10^k is 2^k times an odd number, it can only be
// the count of trailing zero bits.
size_t decimal_exponent(Uint128 number) {
  const size_t zeros = std::countr_zero(static_cast<uint64_t>(number));
  if (zeros > kWideDigits) return 0;
  return number == Uint128{kPowersOfTen[zeros / 2]} * kPowersOfTen[zeros - zeros / 2] ? zeros : 0;
}

size_t bits_to_hold(Uint128 number) {
  const auto high = static_cast<uint64_t>(number >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<uint64_t>(number));
}

// The classes of an id follow no pattern that a branch could learn, so they are looked up, by the two bits
// that tell digits, capitals and small letters apart.
struct SymbolClass {
  char zero;  // the character that stands for 0
  char mark;  // in a tweak
  uint8_t is_letter;
  uint8_t is_digit;

  unsigned radix(unsigned letters) const { return 10 * is_digit + letters * is_letter; }
};

const SymbolClass& class_of(char symbol) {
  static constexpr SymbolClass kClasses[] = {{}, {'0', '#', 0, 1}, {'A', '@', 1, 0}, {'a', '@', 1, 0}};
  return kClasses[symbol >> 5 & 3];
}

// Divides `value` by `size`. As a binary fraction of `size`, rounded up, the remainder gives up its numerals
// by multiplication alone.
uint64_t take_fraction(Natural& value, uint64_t size) {
  if (size != 1 && std::has_single_bit(size)) return value.divide(size) << (64 - std::countr_zero(size));
  return static_cast<uint64_t>((Uint128{value.divide(size)} << 64) / size) + 1;
}

uint32_t take_numeral(uint64_t& fraction, uint32_t radix) {
  const Uint128 product = Uint128{fraction} * radix;
  fraction = static_cast<uint64_t>(product);
  return static_cast<uint32_t>(product >> 64);
}

}  // namespace

void Permuter::add_number(Uint128 value, Uint128 size, std::string_view tweak) {
  const size_t digits = decimal_exponent(size);
  const uint32_t radix = digits != 0 ? 10 : 2;
  const size_t length = digits != 0 ? digits : bits_to_hold(size - 1);
  if (size <= UINT64_MAX && digits <= kNarrowDigits) {
    add_word(radix, length, tweak, static_cast<uint64_t>(value), static_cast<uint64_t>(size));
  } else {
    wide_.add(radix, length, tweak, value, size - 1);
    queued_.push_back(Route::kWide);
  }
}

Uint128 Permuter::take_number() {
  if (*next_route_ != Route::kWide) return take_word();
  ++next_route_;
  return *next_wide_++;
}

void Permuter::add_natural(uint32_t radix, size_t length, std::string_view tweak, const Natural& value,
                           const Natural& last) {
  if (radix == 2 && length < 64) {
    add_word(radix, length, tweak, static_cast<uint64_t>(value.low()), static_cast<uint64_t>(last.low()) + 1);
  } else if (length <= (radix == 2 ? 128 : kWideDigits)) {
    wide_.add(radix, length, tweak, value.low(), last.low());
    queued_.push_back(Route::kWide);
  } else {
    long_.add(radix, length, tweak, value, last);
    queued_.push_back(Route::kLong);
  }
}

Natural Permuter::take_natural() {
  if (*next_route_ != Route::kLong) return Natural(take_number());
  ++next_route_;
  return *next_long_++;
}

void Permuter::add_many_digits(std::string_view digits, std::string_view tweak, unsigned lowest) {
  Natural value(digits[0] - '0' - lowest);
  Natural last(9 - lowest);
  for (size_t at = 1; at < digits.size(); at += kWordDigits) {
    const std::string_view run = digits.substr(at, kWordDigits);
    value.multiply_add(kPowersOfTen[run.size()], read_digit_run(run));
    last.multiply_add(kPowersOfTen[run.size()], kPowersOfTen[run.size()] - 1);
  }
  add_natural(10, digits.size(), tweak, value, last);
}

void Permuter::take_many_digits(std::span<char> digits, unsigned lowest) {
  Natural value = take_natural();
  for (size_t left = digits.size(); left != 0;) {
    const size_t count = std::min(left, kWordDigits);
    left -= count;
    write_digit_run(value.divide(kPowersOfTen[count]), digits.subspan(left, count));
  }
  digits[0] = static_cast<char>(digits[0] + lowest);
}

void Permuter::add_symbols(std::string_view text, size_t first, size_t count, unsigned letters) {
  if (tweak_.size() < text.size()) tweak_.resize(text.size());
  char* const tweak = tweak_.data();
  for (size_t i = 0; i < first; ++i) tweak[i] = to_lower(text[i]);
  for (size_t i = first; i < first + count; ++i) tweak[i] = class_of(text[i]).mark;
  for (size_t i = first + count; i < text.size(); ++i) tweak[i] = to_lower(text[i]);
  const std::string_view symbols = text.substr(first, count);
  if (is_all_digits(symbols)) return add_digits(symbols, {tweak, text.size()});

  Natural value;
  Natural last;
  for (size_t at = 0; at < count; at += kWordSymbols) {
    uint64_t run = 0;
    uint64_t size = 1;
    for (const char symbol : symbols.substr(at, kWordSymbols)) {
      run = run * class_of(symbol).radix(letters) + (symbol - class_of(symbol).zero);
      size *= class_of(symbol).radix(letters);
    }
    value.multiply_add(size, run);
    last.multiply_add(size, size - 1);
  }
  add_natural(2, last.bit_width(), {tweak, text.size()}, value, last);
}

void Permuter::take_symbols(std::span<char> symbols, unsigned letters) {
  if (is_all_digits({symbols.data(), symbols.size()})) return take_digits(symbols);
  Natural value = take_natural();
  for (size_t left = symbols.size(); left != 0;) {
    const size_t count = std::min(left, kWordSymbols);
    left -= count;
    const std::span<char> part = symbols.subspan(left, count);
    uint64_t size = 1;
    for (const char symbol : part) size *= class_of(symbol).radix(letters);
    uint64_t fraction = take_fraction(value, size);
    for (char& symbol : part)
      symbol =
          static_cast<char>(class_of(symbol).zero + take_numeral(fraction, class_of(symbol).radix(letters)));
  }
}

void Permuter::add_numerals(std::span<const Numeral> numerals, std::string_view tweak) {
  Natural value;
  Natural last;
  bool is_decimal = true;
  for (size_t at = 0; at < numerals.size();) {
    uint64_t run = 0;
    uint64_t size = 1;
    for (; at < numerals.size() && size <= UINT32_MAX; ++at) {
      run = run * numerals[at].radix + numerals[at].value;
      size *= numerals[at].radix;
      is_decimal = is_decimal && numerals[at].radix == 10;
    }
    value.multiply_add(size, run);
    last.multiply_add(size, size - 1);
  }
  // The same domains as add_symbols() takes, so that ASCII gets the same results through either.
  if (is_decimal && numerals.size() <= kNarrowDigits) {
    add_word(10, numerals.size(), tweak, static_cast<uint64_t>(value.low()), kPowersOfTen[numerals.size()]);
  } else {
    add_natural(is_decimal ? 10 : 2, is_decimal ? numerals.size() : last.bit_width(), tweak, value, last);
  }
}

void Permuter::take_numerals(std::span<Numeral> numerals) {
  Natural value = take_natural();
  for (size_t left = numerals.size(); left != 0;) {
    const size_t end = left;
    uint64_t size = 1;
    while (left != 0 && size <= UINT32_MAX) size *= numerals[--left].radix;
    uint64_t fraction = take_fraction(value, size);
    for (Numeral& numeral : numerals.subspan(left, end - left))
      numeral.value = take_numeral(fraction, numeral.radix);
  }
}

void Permuter::run(Direction direction) {
  ran_.swap(queued_);
  queued_.clear();
  next_route_ = ran_.data();
  next_cycle_ = cycle_.run(direction).data();
  next_narrow_ = narrow_.run(direction).data();
  next_wide_ = wide_.run(direction).data();
  next_long_ = long_.run(direction).data();
}

}  // namespace maskfile::algorithms
