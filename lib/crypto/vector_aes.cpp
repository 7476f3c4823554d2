#include "crypto/vector_aes.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#endif

#include <cstdlib>
#include <cstring>

namespace maskfile {

#ifdef __x86_64__
namespace {

constexpr size_t kAesRounds = 14;

__m128i load_block(const Block& block) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&block));
}

[[gnu::target("avx2")]] __m256i twice(const Block& block) {
  return _mm256_broadcastsi128_si256(load_block(block));
}

// An instruction takes several cycles, and a new one can start in each, so `kPairs` pairs go side by side.
template <size_t kPairs>
[[gnu::target("avx2,aes,vaes")]] void encrypt_pairs(const Block* keys, const Block* in, Block* out) {
  __m256i pairs[kPairs];
#pragma GCC unroll 8
  for (size_t i = 0; i < kPairs; ++i)
    pairs[i] = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(in) + i) ^ twice(keys[0]);
  for (size_t round = 1; round < kAesRounds; ++round) {
    const __m256i key = twice(keys[round]);
#pragma GCC unroll 8
    for (size_t i = 0; i < kPairs; ++i) pairs[i] = _mm256_aesenc_epi128(pairs[i], key);
  }
  const __m256i last_key = twice(keys[kAesRounds]);
#pragma GCC unroll 8
  for (size_t i = 0; i < kPairs; ++i)
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out) + i, _mm256_aesenclast_epi128(pairs[i], last_key));
}

// FIPS 197's key expansion, four words at a time. With the same word in all four columns, the cipher's last
// round is just SubWord and an XOR.
[[gnu::target("avx2,aes")]] void expand_key(Block* keys) {
  for (size_t round = 2; round <= kAesRounds; ++round) {
    __m128i word = _mm_shuffle_epi32(load_block(keys[round - 1]), 0xFF);
    if (round % 2 == 0) word = _mm_srli_epi32(word, 8) | _mm_slli_epi32(word, 24);
    word = _mm_aesenclast_si128(word, _mm_set1_epi32(round % 2 == 0 ? 1 << (round / 2 - 1) : 0));
    __m128i key = load_block(keys[round - 2]);
    key ^= _mm_slli_si128(key, 4);
    key ^= _mm_slli_si128(key, 8);
    _mm_storeu_si128(reinterpret_cast<__m128i*>(keys + round), key ^ word);
  }
}

}  // namespace

bool VectorAes::is_available() {
  static const bool available = [] {
    unsigned a = 0, b = 0, c = 0, d = 0;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("aes") &&
           __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (c & bit_VAES) != 0;
  }();
  return available;
}

VectorAes::VectorAes(std::span<const uint8_t, kKeySize> key) {
  std::memcpy(static_cast<void*>(round_keys_.data()), key.data(), key.size());
  expand_key(round_keys_.data());
}

void VectorAes::encrypt(const Block* in, Block* out, size_t count) const {
  size_t done = 0;
  for (; count - done >= 16; done += 16) encrypt_pairs<8>(round_keys_.data(), in + done, out + done);
  for (; count - done >= 2; done += 2) encrypt_pairs<1>(round_keys_.data(), in + done, out + done);
  if (done == count) return;
  Block last[] = {in[done], in[done]};
  encrypt_pairs<1>(round_keys_.data(), last, last);
  out[done] = last[0];
}

#else

bool VectorAes::is_available() {
  return false;
}

VectorAes::VectorAes(std::span<const uint8_t, kKeySize> /*key*/) {
  std::abort();
}

void VectorAes::encrypt(const Block* /*in*/, Block* /*out*/, size_t /*count*/) const {}

#endif

}  // namespace maskfile
