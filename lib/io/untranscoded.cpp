#include "io/untranscoded.h"

#include <array>

#include "base/error.h"
#include "base/text.h"
#include "base/utf8.h"
#include "io/charset.h"

namespace maskfile::io {
namespace {

// Not a Charset, so nothing decodes the input and nothing encodes the output.
class UntranscodedEncoding final : public Encoding {
 public:
  explicit UntranscodedEncoding(const std::string& stated)
      : charset_(stated.empty() ? "UTF-8" : stated),
        is_assumed_(stated.empty()),
        is_utf8_(charset_.spell(U'\u20AC').view() == "\xE2\x82\xAC") {
    if (is_utf8_) return;
    Iconv reader = Iconv::reader(stated);
    for (size_t code = 0; code < characters_.size(); ++code) {
      const std::string byte(1, static_cast<char>(code));
      std::string text;
      if (reader.convert_alone(byte, text) == Iconv::Stop::kIncomplete || charset_.has_shifts()) {
        throw Error(
            Status::kUsage,
            concat("records with \"pic\", \"occurs\" or \"record_format\" need UTF-8 or an encoding with "
                   "one byte for each character, such as IBM037, and ",
                   printable(stated), " is neither; name its single-byte part in \"encoding\""));
      }
      const char32_t character = sole_character(text);
      characters_[code] = charset_.spell(character).view() == byte ? character : stand_in_for(byte);
    }
  }

  bool is_assumed() const override { return is_assumed_; }
  bool is_utf8() const override { return is_utf8_; }
  bool is_ebcdic() const override { return charset_.is_ebcdic(); }
  size_t width(char32_t character) const override { return charset_.width(character); }
  std::string_view name() const override { return charset_.name(); }
  std::span<const char32_t> byte_characters() const override {
    return std::span(characters_).first(is_utf8_ ? 0 : characters_.size());
  }

 private:
  Charset charset_;
  bool is_assumed_;
  bool is_utf8_;
  std::array<char32_t, 256> characters_ = {};
};

}  // namespace

std::unique_ptr<Encoding> untranscoded_encoding(const std::string& stated) {
  return std::make_unique<UntranscodedEncoding>(stated);
}

}  // namespace maskfile::io
