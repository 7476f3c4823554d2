#pragma once

#include <array>
#include <string>

#include "api/format.h"
#include "formats/columns/kept_spellings.h"
#include "formats/columns/values.h"
#include "formats/edi/envelope.h"

namespace maskfile::edi {

// Turns an element into the value that a rule sees, and the rule's result into an element again.
//
// The value has no escapes, none of the line breaks of a wrapped file, and the standard's usual separators in
// place of the file's, so that one format file serves every sender. A result gets the original's separators
// and escapes back, and never a separator more.
class ElementText {
 public:
  ElementText(const Envelope& envelope, const FileSetting& setting);

  // Is an element with this byte anything but its own value?
  bool needs_decoding(char byte) const { return needs_decoding_[static_cast<unsigned char>(byte)]; }
  std::string_view read(std::string_view element, Arena& arena);
  bool is_null(std::string_view value) const { return codec_.is_null(value); }

  bool writes_as_is(std::string_view results) const;
  // With `keeps_width`, as in ISA, the result is padded or cut to the size of the `original`.
  const Fault* write(std::string_view result, Marks marks, std::string_view original,
                     std::string_view segment, bool keeps_width, Buffer& out);

 private:
  std::string_view unwrapped(std::string_view element);
  const Fault* append_protected(std::string_view text);
  const Fault* fit(size_t width, Marks marks);
  void append_wrapped(std::string_view original, Buffer& out) const;

  const Envelope& envelope_;
  const std::optional<Escapes> escapes_;
  const std::string separators_;
  const std::string usual_separators_;
  ValueCodec codec_;
  KeptSpellings spellings_;
  std::array<bool, 256> needs_decoding_{};
  std::array<bool, 256> is_mark_{};     // cannot be written as it is
  std::array<bool, 256> needs_care_{};  // in a result
  Buffer unwrapped_;
  Buffer encoded_;
  Buffer written_;
};

}  // namespace maskfile::edi
