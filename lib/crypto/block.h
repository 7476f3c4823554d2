#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "base/machine_word.h"

namespace maskfile {

using Block = std::array<uint8_t, 16>;

enum class Direction { kForward, kBackward };

// The bytes of a block as little-endian words.
struct BlockWords {
  uint64_t low = 0;
  uint64_t high = 0;
};

// Up to 16 bytes, with zeros after them. Reads nothing past the end. Names and ids have unpredictable
// lengths, so one branch serves 4 to 16 bytes.
[[gnu::always_inline]] inline BlockWords load_partial_block(const char* bytes, size_t size) {
  if (size < 4) {
    if (size == 0) return {};
    const auto placed = [bytes](size_t at) { return uint64_t{static_cast<uint8_t>(bytes[at])} << 8 * at; };
    return {placed(0) | placed(size / 2) | placed(size - 1)};
  }
  const auto four = [bytes](size_t at) -> uint64_t {
    return load_word<std::endian::little, uint32_t>(bytes + at);
  };
  const size_t is_long = 0 - static_cast<size_t>(size > 8);
  const size_t beyond_eight = (size - 8) & is_long;
  const size_t second = size - 4 - beyond_eight;
  const uint64_t last_eight = four(beyond_eight) | four(size - 4) << 32;
  return {four(0) | four(second) << 8 * second, (last_eight >> ((0 - 8 * size) & 63)) & is_long};
}

// Half 0 or 1 of a block, as a big-endian number.
inline uint64_t half_of(const Block& block, int half) {
  return load_word<std::endian::big>(block.data() + 8 * half);
}

inline Uint128 to_number(const Block& block) {
  return Uint128{half_of(block, 0)} << 64 | half_of(block, 1);
}

inline Block to_block(Uint128 number) {
  Block block;
  store_word<std::endian::big>(static_cast<uint64_t>(number >> 64), block.data());
  store_word<std::endian::big>(static_cast<uint64_t>(number), block.data() + 8);
  return block;
}

inline Block exclusive_or(const Block& a, const Block& b) {
  Block sum;
  for (size_t i = 0; i < sum.size(); ++i) sum[i] = a[i] ^ b[i];
  return sum;
}

// Times x in the field GF(2^128), as CMAC and SIV need.
inline Block doubled(const Block& block) {
  const Uint128 number = to_number(block);
  return to_block(number << 1 ^ (number >> 127) * 0x87);
}

// `number` modulo `modulus`, given that it is less than twice that. No branch.
template <class Word>
Word reduce_once(Word number, Word modulus) {
  const Word less = number - modulus;
  return less < number ? less : number;
}

// A Feistel round's change to a half: adds the term going forward, and subtracts it going back.
template <Direction kDirection, class Word>
Word add_term(Word half, std::type_identity_t<Word> term, Word modulus) {
  return reduce_once(half + (kDirection == Direction::kForward ? term : modulus - term), modulus);
}

inline uint64_t multiply_high(uint64_t a, uint64_t b) {
  return static_cast<uint64_t>(Uint128{a} * b >> 64);
}

}  // namespace maskfile
