#pragma once

#include <cstddef>
#include <string_view>

namespace maskfile {

// The length of the space or hyphen that `text` starts with, or 0. Word processors and web pages put in
// no-break spaces and dashes of their own.
constexpr size_t separator_size(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text[0]) < 0x80) return text[0] == ' ' || text[0] == '-' ? 1 : 0;
  for (const std::string_view mark : {"\u00A0", "\u2009", "\u2010", "\u2011", "\u2012", "\u2013", "\u202F"}) {
    if (text.starts_with(mark)) return mark.size();
  }
  return 0;
}

}  // namespace maskfile
