#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace maskfile {

inline constexpr std::string_view kHexDigits = "0123456789abcdef";
inline constexpr uint8_t kNotHex = 0xFF;

// From 0 to 15 for a hex digit in either case, else kNotHex.
inline uint8_t hex_value(char c) {
  static constexpr auto kValues = [] {
    std::array<uint8_t, 256> values{};
    values.fill(kNotHex);
    for (uint8_t i = 0; i < 10; ++i) values['0' + i] = i;
    for (uint8_t i = 0; i < 6; ++i) values['a' + i] = values['A' + i] = 10 + i;
    return values;
  }();
  return kValues[static_cast<uint8_t>(c)];
}

// The first `digits` lower-case hex digits of `bytes`.
inline void write_hex(const uint8_t* bytes, size_t digits, char* out) {
  for (size_t i = 0; i < digits / 2; ++i) {
    const uint8_t byte = bytes[i];
    out[2 * i] = kHexDigits[byte >> 4];
    out[2 * i + 1] = kHexDigits[byte & 15];
  }
  if (digits % 2 != 0) out[digits - 1] = kHexDigits[bytes[digits / 2] >> 4];
}

inline std::string hex_text(std::span<const uint8_t> bytes) {
  std::string text(2 * bytes.size(), '0');
  write_hex(bytes.data(), text.size(), text.data());
  return text;
}

// Reads an even number of hex digits. False if there is anything else among them.
inline bool read_hex(std::string_view text, uint8_t* out) {
  uint8_t seen = 0;
  for (size_t i = 0; i + 1 < text.size(); i += 2) {
    const uint8_t high = hex_value(text[i]);
    const uint8_t low = hex_value(text[i + 1]);
    seen |= high | low;
    *out++ = static_cast<uint8_t>(high << 4 | low);
  }
  return seen != kNotHex;
}

}  // namespace maskfile
