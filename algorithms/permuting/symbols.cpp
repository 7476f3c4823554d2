#include "algorithms/permuting/symbols.h"

#include <algorithm>
#include <array>

#include "base/unicode.h"
#include "base/utf8.h"
#include "values/digits.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kTooLongToPermute{"it has over 256 characters",
                                  R"(use "tokenize" or "hash", or give the rule an "on_invalid")"};
constexpr Fault kForeignSymbol{
    "it has a letter or digit outside ASCII, which would stay as it is",
    R"(use "fpe" with "alphabet": "unicode", "tokenize" or "hash", or give the rule an "on_invalid")"};

constexpr size_t kLongestPermutedBytes = 4 * kLongestPermuted;

constexpr auto kIsSymbol = [] {
  std::array<uint8_t, 256> table{};
  for (size_t byte = 0; byte < 128; ++byte) table[byte] = is_alphanumeric(static_cast<char>(byte));
  return table;
}();

const Fault* check_characters(std::string_view value) {
  if (value.size() > kLongestPermutedBytes || utf8::length(value) > kLongestPermuted)
    return &kTooLongToPermute;
  for (size_t at = 0; at < value.size();) {
    const char32_t character = utf8::next(value, at);
    if (character >= 0x80 && might_spell(character)) return &kForeignSymbol;
  }
  return nullptr;
}

}  // namespace

// Unicode files braille and the letters in circles, squares and brackets as symbols, yet they spell words.
bool might_spell(char32_t character) {
  const auto within = [character](char32_t first, char32_t last) {
    return character >= first && character <= last;
  };
  return unicode::is_word_character(character) || unicode::is_undefined(character) ||
         within(0x249C, 0x24E9) || within(0x2800, 0x28FF) || within(0x3200, 0x32FF) ||
         within(0x1F110, 0x1F2FF);
}

std::span<Symbols> gather_symbols(const Batch& batch, std::span<const uint32_t> done, Results& results,
                                  std::vector<Symbols>& column) {
  if (done.size() == batch.size()) return {};
  size_t room = 0;
  for (const std::string_view value : batch.values) room += std::min(value.size(), kLongestPermutedBytes);
  const size_t used = results.bytes().size();
  results.bytes().extend(room);
  results.bytes().truncate(used);

  if (column.size() < batch.size()) column.resize(batch.size());
  size_t count = 0;
  for (size_t i = 0; i < batch.size(); ++i) {
    if (!done.empty() && done.front() == i) {
      done = done.subspan(1);
      continue;
    }
    const std::string_view value = batch.values[i];
    const bool is_plain = value.size() <= kLongestPermuted && is_all_digits(value);
    if (!is_plain && (value.size() > kLongestPermuted || !utf8::is_ascii(value))) {
      if (const Fault* fault = check_characters(value)) {
        results.reject(i, *fault);
        continue;
      }
    }
    char* const data = results.allocate(i, value.size());
    size_t size = 0;
    unsigned letters = 0;
    if (is_plain) {
      size = value.copy(data, value.size());
    } else {
      for (const char byte : value) {
        const unsigned is_symbol = kIsSymbol[static_cast<uint8_t>(byte)];
        data[size] = byte;
        size += is_symbol;
        letters |= is_symbol & byte >> 6;
      }
    }
    // Field by field: g++ would build a whole Symbols on the stack, and stall in copying it.
    Symbols& symbols = column[count++];
    symbols.value = value;
    symbols.data = data;
    symbols.size = static_cast<uint32_t>(size);
    symbols.index = static_cast<uint32_t>(i);
    symbols.all_digits = letters == 0;
  }
  return {column.data(), count};
}

void spread_symbols(const Symbols& symbols) {
  char* const data = symbols.data;
  const char* const value = symbols.value.data();
  // From the right, so that no symbol is overwritten before it has moved.
  size_t left = symbols.size;
  for (size_t at = symbols.value.size(); at-- > 0;) {
    const size_t is_symbol = kIsSymbol[static_cast<uint8_t>(value[at])];
    left -= is_symbol;
    data[at] = *(is_symbol != 0 ? data + left : value + at);
  }
}

}  // namespace maskfile::algorithms
