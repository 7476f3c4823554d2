#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace maskfile {

// What a COBOL PICTURE string, such as `S9(7)V99`, says of a field.
struct Picture {
  enum class Kind {
    kText,    // X(10), A(5), XX/XX
    kNumber,  // S9(7)V99: only digits are stored
    kEdited,  // ZZ,ZZ9.99-: a number written out for people, which is text to us
  };
  static constexpr size_t kMostDigits = 38;
  static constexpr size_t kLongest = 1 << 24;

  Kind kind = Kind::kText;
  size_t size = 0;  // characters, or the digits of a number
  int scale = 0;    // the number is its digits / 10^scale; `P` can make it negative, or larger than `size`
  bool is_signed = false;
};

// Nothing if the string is no picture, or one of double-byte characters.
std::optional<Picture> parse_picture(std::string_view text);

}  // namespace maskfile
