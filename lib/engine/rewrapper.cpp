#include "engine/rewrapper.h"

namespace maskfile {

std::string_view Rewrapper::wrap(const Wrapping& wrapping, std::string_view text, bool is_last, Buffer& out) {
  out.clear();
  for (const char byte : text) {
    is_after_break_ = byte == '\n' || byte == '\r';
    if (is_after_break_) continue;
    const bool starts_character = (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
    if (starts_character && column_++ == wrapping.width) {
      out.append(wrapping.line_end);
      column_ = 1;
    }
    out.push_back(byte);
  }
  if (is_last && is_after_break_) out.append(wrapping.line_end);
  return out.view();
}

}  // namespace maskfile
