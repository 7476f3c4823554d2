#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace maskfile {

// What a format must know of the file's encoding. The text that it sees has already been turned into UTF-8,
// unless the file is taken as it is. Safe to share between threads.
class Encoding {
 public:
  virtual ~Encoding() = default;

  // True when nothing named the encoding, so that bytes that are not UTF-8 are read as Windows-1252.
  virtual bool is_assumed() const = 0;
  // True when the file's own bytes are what the format sees: UTF-8, stated or assumed.
  virtual bool is_utf8() const = 0;
  // EBCDIC files may end their lines in NEL.
  virtual bool is_ebcdic() const { return false; }
  // How many of the file's bytes the character takes; 0 if the encoding cannot hold it.
  virtual size_t width(char32_t character) const = 0;
  virtual std::string_view name() const = 0;

  // Bytes that would not come back from UTF-8 as they were travel as stand-ins: private-use characters from
  // here on. Only where !is_utf8().
  static constexpr char32_t kFirstStandIn = 0xF0000;
  // The character of which a stand-in is a second spelling, as in CP932; otherwise the same character.
  virtual char32_t meaning(char32_t character) const { return character; }
  // True when shift sequences, which width() does not count, stand between characters, as in ISO-2022-JP.
  virtual bool has_shifts() const { return false; }

  // Of an input that is not transcoded, and not UTF-8: the character that each of the 256 bytes stands for.
  virtual std::span<const char32_t> byte_characters() const { return {}; }
};

// What a format file says of its input's encoding.
struct StatedEncoding {
  StatedEncoding() = default;
  StatedEncoding(std::string iconv_name) : name(std::move(iconv_name)) {}
  StatedEncoding(const char* iconv_name) : name(iconv_name) {}

  std::string name;  // empty: by the BOM
  // False for records with binary fields. The format then gets the file's own bytes, and its results are
  // written as they are.
  bool transcodes = true;
};

}  // namespace maskfile
