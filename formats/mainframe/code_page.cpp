#include "formats/mainframe/code_page.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/machine_word.h"
#include "base/utf8.h"
#include "formats/columns/values.h"

namespace maskfile::mainframe {
namespace {

// Returns the bits that any of the table's entries had.
template <class Entry>
Entry translate(std::string_view from, const std::array<Entry, 256>& table, char* to) {
  Entry seen = 0;
#pragma GCC unroll 4
  for (const char byte : from) {
    const Entry entry = table[static_cast<uint8_t>(byte)];
    seen |= entry;
    *to++ = static_cast<char>(entry);
  }
  return seen;
}

}  // namespace

CodePage::CodePage(const Encoding& encoding)
    : is_utf8_(encoding.is_utf8()), is_assumed_(encoding.is_assumed()) {
  latin1_bytes_.fill(kNoByte);
  const std::span<const char32_t> table = encoding.byte_characters();
  for (size_t byte = 0; byte < table.size(); ++byte) {
    characters_[byte].size = utf8::encode(table[byte], characters_[byte].utf8);
    to_ascii_[byte] = std::min<char32_t>(table[byte], 0x80);
    if (table[byte] < latin1_bytes_.size()) {
      latin1_bytes_[table[byte]] = static_cast<int16_t>(byte);
    } else {
      other_bytes_.emplace_back(table[byte], byte);
    }
  }
  std::ranges::sort(other_bytes_);
  if (!is_utf8_) space_ = static_cast<char>(byte_of(' '));
}

std::string_view CodePage::trim(std::string_view bytes) const {
  const uint64_t spaces = static_cast<uint8_t>(space_) * kEachByte;
  for (; bytes.size() >= 8; bytes.remove_suffix(8)) {
    const uint64_t last = load_word<std::endian::little>(&bytes[bytes.size() - 8]);
    if (last == spaces || last == 0) continue;
    bytes.remove_suffix(std::countl_zero(last ^ spaces) / 8);
    break;
  }
  while (!bytes.empty() && is_padding(bytes.back())) bytes.remove_suffix(1);
  while (!bytes.empty() && is_padding(bytes.front())) bytes.remove_prefix(1);
  const bool may_be_high = bytes.starts_with('\xFF') && (is_ebcdic() || bytes.size() > 1);
  return may_be_high && bytes.find_first_not_of('\xFF') == bytes.npos ? std::string_view() : bytes;
}

std::string_view CodePage::read(std::string_view bytes, Arena& arena) const {
  return is_utf8_ ? ValueCodec::decode(bytes, arena) : read_bytewise(bytes, arena);
}

std::string_view CodePage::read_bytewise(std::string_view bytes, Arena& arena) const {
  if (is_utf8_) return utf8::is_ascii(bytes) ? bytes : utf8::from_windows1252(bytes, arena);
  if (char* const ascii = arena.allocate(bytes.size()); translate(bytes, to_ascii_, ascii) < 0x80)
    return {ascii, bytes.size()};
  size_t size = 0;
  for (const char byte : bytes) size += characters_[static_cast<uint8_t>(byte)].size;
  char* const text = arena.allocate(size + sizeof Character::utf8);
  char* to = text;
  for (const char byte : bytes) {
    const Character& character = characters_[static_cast<uint8_t>(byte)];
    std::memcpy(to, character.utf8, sizeof character.utf8);
    to += character.size;
  }
  return {text, size};
}

int CodePage::byte_of(char32_t character) const {
  if (character < latin1_bytes_.size()) return latin1_bytes_[character];
  const auto found = std::ranges::lower_bound(other_bytes_, std::pair<char32_t, uint8_t>(character, 0));
  return found != other_bytes_.end() && found->first == character ? found->second : kNoByte;
}

bool CodePage::write(std::string_view& text, std::string_view original, size_t room, Buffer& bytes) const {
  bytes.clear();
  size_t at = 0;
  if (!is_utf8_) {
    char* const first = bytes.extend(std::min(room, text.size()));
    if (text.size() <= room && utf8::is_ascii(text) && translate(text, latin1_bytes_, first) >= 0)
      at = text.size();
    size_t size = at;
    for (; at < text.size() && size < room; ++size) {
      const auto lead = static_cast<uint8_t>(text[at]);
      size_t next = at + (lead < 0x80 ? 1 : 0);
      const int byte = lead < 0x80 ? latin1_bytes_[lead] : byte_of(utf8::next(text, next));
      if (byte == kNoByte) return false;
      first[size] = static_cast<char>(byte);
      at = next;
    }
    bytes.truncate(size);
  } else if (is_assumed_ && !utf8::is_ascii(text) && !utf8::is_valid(original)) {
    at = utf8::advance(text, 0, room);
    if (!utf8::append_windows1252(text.substr(0, at), bytes)) return false;
  } else {
    at = std::min(room, text.size());
    while (at != text.size() && utf8::is_continuation(text[at])) --at;
    bytes.append(text.substr(0, at));
  }
  text.remove_prefix(at);
  return true;
}

}  // namespace maskfile::mainframe
