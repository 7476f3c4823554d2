#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

// A quick hash that is the same on every run, so that the verdict is. It keeps nothing secret: whatever is
// written to disk is encrypted first.
namespace maskfile::verify {

inline uint64_t mix(uint64_t a, uint64_t b) {
  __extension__ using Wide = unsigned __int128;
  const Wide product = Wide{a ^ 0xA0761D6478BD642F} * (b ^ 0xE7037ED1A0B428DB);
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

inline constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

// Up to 16 bytes, with zeros after them.
struct ShortText {
  uint64_t start = 0;
  uint64_t rest = 0;

  // Always reads 16 bytes.
  static ShortText of(const char* bytes, size_t size) {
    // From offset 16 - n, these keep the first n bytes.
    alignas(32) static constexpr uint64_t kKeep[] = {~uint64_t{0}, ~uint64_t{0}, 0, 0};
    const auto load = [](const char* from) {
      uint64_t word = 0;
      std::memcpy(&word, from, sizeof word);
      return word;
    };
    const char* const keep = reinterpret_cast<const char*>(kKeep) + 16 - size;
    return {load(bytes) & load(keep), load(bytes + 8) & load(keep + 8)};
  }
  bool operator==(const ShortText& other) const = default;
};

// Reads up to 16 bytes past the end of `text`.
[[gnu::always_inline]] inline uint64_t hash_bytes(std::string_view text, uint64_t seed = 0) {
  const auto add = [](uint64_t hash, ShortText block) { return mix(block.start, block.rest ^ hash); };
  const char* at = text.data();
  size_t left = text.size();
  uint64_t hash = seed + left * kGoldenRatio;
  for (; left > 16; at += 16, left -= 16) hash = add(hash, ShortText::of(at, 16));
  return mix(add(hash, ShortText::of(at, left)), hash);
}

}  // namespace maskfile::verify
