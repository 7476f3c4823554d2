#pragma once

#include <array>
#include <string_view>

#include "base/buffer.h"

// Base32 (RFC 4648) in lower case, without padding.
namespace maskfile::algorithms {

inline constexpr std::string_view kBase32Alphabet = "abcdefghijklmnopqrstuvwxyz234567";

// The two letters for every ten bits, which halves the steps of writing.
inline constexpr auto kBase32Pairs = [] {
  std::array<std::array<char, 2>, 1024> pairs{};
  for (size_t bits = 0; bits < pairs.size(); ++bits) {
    pairs[bits] = {kBase32Alphabet[bits / 32], kBase32Alphabet[bits % 32]};
  }
  return pairs;
}();

constexpr size_t base32_size(size_t bytes) {
  return (8 * bytes + 4) / 5;
}

void write_base32(std::string_view bytes, char* out);
// Empty unless `text` is exactly what write_base32 gives for some bytes.
std::string_view read_base32(std::string_view text, Arena& arena);

}  // namespace maskfile::algorithms
