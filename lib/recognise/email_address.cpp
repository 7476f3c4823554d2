#include "recognise/email_address.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

constexpr size_t kLongestDomain = 255;

constexpr std::array<bool, 128> alphanumerics_and(std::string_view others) {
  std::array<bool, 128> allowed{};
  for (int c = 0; c < 128; ++c) allowed[c] = is_alphanumeric(static_cast<char>(c));
  for (const char c : others) allowed[c] = true;
  return allowed;
}

// Not empty, and made of the allowed ASCII characters and of other scripts' letters and digits.
bool is_made_of(std::string_view text, const std::array<bool, 128>& allowed) {
  for (size_t at = 0; at < text.size();) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte < 0x80) ++at;
    if (!(byte < 0x80 ? allowed[byte] : unicode::is_word_character(utf8::next(text, at)))) return false;
  }
  return !text.empty();
}

bool is_local_part(std::string_view text) {
  static constexpr auto kAllowed = alphanumerics_and(".!#$%&'*+-/=?^_`{|}~");
  if (text.size() < 3 || text.front() != '"' || text.back() != '"') return is_made_of(text, kAllowed);
  return std::ranges::none_of(text.substr(1, text.size() - 2),
                              [](unsigned char c) { return c < ' ' || c == '"' || c == '@'; });
}

bool is_address_literal(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return false;
  const bool version_6 = text.starts_with("[IPv6:");
  text.remove_prefix(version_6 ? 6 : 1);
  text.remove_suffix(1);
  return !text.empty() && text.find_first_not_of(version_6 ? "0123456789abcdefABCDEF:." : "0123456789.") ==
                              std::string_view::npos;
}

// Sixteen bytes at once. The compiler's vectors need no dispatch: every 64-bit CPU has these instructions.
using AddressBytes = uint8_t __attribute__((vector_size(16)));
using AddressFlags = int8_t __attribute__((vector_size(16)));  // -1 for true

AddressBytes load_address_bytes(const void* from) {
  AddressBytes bytes;
  std::memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

AddressFlags alphanumeric_flags(AddressBytes bytes) {
  return (bytes - '0' < 10) | ((bytes | 0x20) - 'a' < 26);
}

// True for most addresses: runs of ASCII letters and digits, joined by single `.`, `_` or `-` and by one `@`.
bool is_plain_address(std::string_view text) {
  constexpr size_t kBlock = sizeof(AddressBytes);
  constexpr size_t kLongest = 100;  // keeps the sum below within one byte
  const size_t size = text.size();
  if (size <= kBlock || size > kLongest || !is_alphanumeric(text.front()) || !is_alphanumeric(text.back())) {
    return false;
  }
  AddressFlags score{};  // in each lane, 1 for an `@` and 2 or more for anything wrong
  AddressFlags wrong{};
  const auto inspect = [&](size_t at, AddressFlags unseen) {
    const AddressBytes bytes = load_address_bytes(text.data() + at);
    const AddressFlags at_sign = bytes == '@';
    const AddressFlags joiner = at_sign | (bytes == '.') | (bytes == '_') | (bytes == '-');
    const AddressFlags after_word = alphanumeric_flags(load_address_bytes(text.data() + at - 1));
    wrong |= ~(alphanumeric_flags(bytes) | (joiner & after_word));
    score -= at_sign & unseen;
  };
  size_t at = 1;
  for (; at + kBlock < size; at += kBlock) inspect(at, ~AddressFlags{});
  // The last block overlaps the one before it.
  constexpr AddressFlags kLanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  inspect(size - kBlock, kLanes >= static_cast<int8_t>(at + kBlock - size));

  score += wrong & 2;
  uint64_t halves[2];
  std::memcpy(halves, &score, sizeof halves);
  return (halves[0] + halves[1]) * 0x0101010101010101 >> 56 == 1;
}

}  // namespace

bool is_email_domain(std::string_view text) {
  static constexpr auto kAllowed = alphanumerics_and("-_");
  if (text.size() > kLongestDomain) return false;
  if (is_address_literal(text)) return true;
  for (;;) {
    const std::string_view label = text.substr(0, text.find('.'));
    if (!is_made_of(label, kAllowed) || label.front() == '-' || label.back() == '-') return false;
    if (label.size() == text.size()) return true;
    text.remove_prefix(label.size() + 1);
  }
}

bool parses_as_email_address(std::string_view text) {
  const size_t at = text.find('@');
  return at != std::string_view::npos && is_local_part(text.substr(0, at)) &&
         is_email_domain(text.substr(at + 1));
}

bool is_email_address(std::string_view text) {
  return is_plain_address(text) || parses_as_email_address(text);
}

}  // namespace maskfile
