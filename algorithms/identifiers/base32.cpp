#include "algorithms/identifiers/base32.h"

#include "base/text.h"
#include "crypto/block.h"

namespace maskfile::algorithms {

void write_base32(std::string_view bytes, char* out) {
  for (; bytes.size() >= 5; bytes.remove_prefix(5)) {
    const uint64_t bits =
        uint64_t{load_word<std::endian::big, uint32_t>(bytes.data())} << 8 | static_cast<uint8_t>(bytes[4]);
    for (int shift = 30; shift >= 0; shift -= 10, out += 2) {
      std::memcpy(out, kBase32Pairs[bits >> shift & 1023].data(), 2);
    }
  }
  uint64_t bits = 0;
  for (size_t i = 0; i < bytes.size(); ++i) bits |= uint64_t{static_cast<uint8_t>(bytes[i])} << (56 - 8 * i);
  for (size_t i = 0; i < base32_size(bytes.size()); ++i) out[i] = kBase32Alphabet[bits >> (59 - 5 * i) & 31];
}

std::string_view read_base32(std::string_view text, Arena& arena) {
  char* const bytes = arena.allocate(text.size());
  size_t size = 0;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char c : text) {
    if (!is_lower(c) && (c < '2' || c > '7')) return {};
    bits = bits << 5 | (is_lower(c) ? c - 'a' : c - '2' + 26);
    count += 5;
    if (count < 8) continue;
    count -= 8;
    bytes[size++] = static_cast<char>(bits >> count);
    bits &= (1U << count) - 1;
  }
  return bits == 0 && count < 5 ? std::string_view(bytes, size) : std::string_view();
}

}  // namespace maskfile::algorithms
