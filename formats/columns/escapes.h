#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/buffer.h"

namespace maskfile {

// What an escape character and the bytes after it stand for.
struct Escapes {
  enum class Style : uint8_t {
    kNextByte,   // the next byte, as in EDIFACT
    kBackslash,  // the same, but that \n, \r and \t are a line feed, a carriage return and a tab
    kPostgres,   // also \b, \f, \v, \101 and \x41
    kMysql,      // also \b, \0 and \Z
    kHl7,        // \F\, \X41\, \.br\ and the like
  };
  // The letters of HL7's sequences for its own marks.
  static constexpr std::string_view kHl7Letters = "FSRETP";

  Style style = Style::kNextByte;
  char mark = '\\';
  std::array<char, kHl7Letters.size()> hl7_marks{};  // in the order of kHl7Letters; 0 for none

  struct Step {
    size_t written = 0;  // bytes read
    size_t decoded = 0;  // bytes given: one at least, and never more than were read
  };
  // Decodes the escape that `text` starts with into `out`. A mark that starts no escape stands for itself.
  Step read(std::string_view text, char* out) const;
  std::string_view decode(std::string_view written, Arena& arena) const;
  // Appends the usual escape for a byte that cannot stand as it is.
  void append_escaped(char byte, Buffer& out) const;
};

}  // namespace maskfile
