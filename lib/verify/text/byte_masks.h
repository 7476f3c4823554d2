#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>
#include <cstdint>
#include <cstring>

// Tests on 16 bytes at once, whose answers are gathered as one bit for each byte of a window of text.
namespace maskfile::verify {

using Bytes = uint8_t __attribute__((vector_size(16)));
using Truths = decltype(Bytes{} < 1);
inline constexpr size_t kWindow = 64;

inline Bytes load_bytes(const char* from) {
  Bytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

inline uint64_t bits_of(Truths truths) {
#ifdef __SSE2__
  return static_cast<uint32_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(truths)));
#else
  uint64_t halves[2];
  std::memcpy(halves, &truths, sizeof halves);
  const auto gather = [](uint64_t half) { return (half & 0x8080808080808080) * 0x0002040810204081 >> 56; };
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

// `@`, and the signs that start an escape: `%`, `&` and the backslash.
inline Truths are_special_signs(Bytes bytes) {
  return (bytes == '@') | (bytes - '%' < 2) | (bytes == '\\');
}

constexpr uint64_t lowest_bits(size_t count) {
  return count >= kWindow ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

}  // namespace maskfile::verify
