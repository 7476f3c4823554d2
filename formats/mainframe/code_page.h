#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/error.h"

namespace maskfile::mainframe {

// Converts single text fields, for records that reach the format as the file's own bytes.
class CodePage {
 public:
  // Of an untranscoded input.
  explicit CodePage(const Encoding& encoding);

  bool is_ebcdic() const { return space_ != ' '; }
  char space() const { return space_; }
  bool is_padding(char byte) const { return byte == space_ || byte == 0; }
  // Without the spaces and low-values at both ends. Nothing but high-values also leaves nothing.
  std::string_view trim(std::string_view bytes) const;

  // As valid UTF-8.
  std::string_view read(std::string_view bytes, Arena& arena) const;
  // The same with one character for each byte, even in UTF-8.
  std::string_view read_bytewise(std::string_view bytes, Arena& arena) const;

  // Puts as many whole characters of `text` in `bytes` as fit in `room`, and removes them from `text`. False
  // if the encoding lacks one. `original` is what they replace.
  bool write(std::string_view& text, std::string_view original, size_t room, Buffer& bytes) const;

 private:
  struct Character {
    char utf8[4] = {};
    uint8_t size = 0;
  };
  static constexpr int16_t kNoByte = -1;

  int byte_of(char32_t character) const;

  bool is_utf8_;
  bool is_assumed_;
  char space_ = ' ';
  std::array<Character, 256> characters_;
  std::array<uint8_t, 256> to_ascii_{};  // 0x80 for any other character
  std::array<int16_t, 256> latin1_bytes_{};
  std::vector<std::pair<char32_t, uint8_t>> other_bytes_;  // sorted
};

}  // namespace maskfile::mainframe
