#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"

namespace maskfile {

// A text as a person would read it, with the way back to how it was written. Undone are percent-encoding
// (also when done twice), a `+` for a space in a query, HTML's character references, `\uXXXX`, and full-width
// forms of ASCII. Whatever does not decode stays as it is.
class UnescapedText {
 public:
  // False if `written`, which is valid UTF-8, has no escape. The other members may then not be used.
  bool assign(std::string_view written);

  std::string_view text() const { return text_.view(); }
  // Where a part of text() stands in the written text.
  std::string_view written(std::string_view part) const;

 private:
  // Where an escape ends, in both texts.
  struct Shift {
    uint32_t plain;
    uint32_t written;
  };
  size_t written_offset(size_t plain) const;

  std::string_view written_;
  Buffer text_;
  std::vector<Shift> shifts_;
};

// Appends `plain` with the kind of escapes that `model` has, so that it can stand in the model's place.
void append_escaped_like(std::string_view plain, std::string_view model, Buffer& out);

}  // namespace maskfile
