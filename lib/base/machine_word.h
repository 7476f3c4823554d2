#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

// Loading and storing several bytes as one integer, in a stated byte order.
namespace maskfile {

using Uint128 = unsigned __int128;

// A byte times this is a word full of that byte.
inline constexpr uint64_t kEachByte = 0x0101010101010101;

inline uint32_t swap_bytes(uint32_t word) {
  return __builtin_bswap32(word);
}
inline uint64_t swap_bytes(uint64_t word) {
  return __builtin_bswap64(word);
}

template <std::endian kOrder, class Word = uint64_t>
Word load_word(const void* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return kOrder == std::endian::native ? word : swap_bytes(word);
}

template <std::endian kOrder, class Word>
void store_word(Word word, void* bytes) {
  if (kOrder != std::endian::native) word = swap_bytes(word);
  std::memcpy(bytes, &word, sizeof word);
}

}  // namespace maskfile
