#include "json/writing.h"

#include "base/utf8.h"
#include "json/syntax.h"
#include "json/value.h"

namespace maskfile::json {
namespace {

constexpr Fault kNoJsonNumber{"the result is not a number as JSON writes them",
                              "use a rule whose result is a string, or correct the rule's options"};

void append_code_unit(char32_t unit, Buffer& out) {
  out.append("\\u");
  for (int shift = 12; shift >= 0; shift -= 4) out.push_back("0123456789abcdef"[(unit >> shift) & 0xF]);
}

void append_for_encoding(std::string_view text, const Encoding& encoding, Buffer& out) {
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    const char32_t character = utf8::next(text, at);
    if (character < 0x80 || encoding.width(character) != 0) {
      append_json_escaped(text.substr(begin, at - begin), out);
    } else if (character < 0x10000) {
      append_code_unit(character, out);
    } else {
      append_code_unit(0xD800 + ((character - 0x10000) >> 10), out);
      append_code_unit(0xDC00 + (character & 0x3FF), out);
    }
  }
}

}  // namespace

bool needs_escapes(std::string_view text) {
  // No early exit, so that the compiler can take many bytes at a time.
  unsigned char found = 0;
  for (const unsigned char byte : text) {
    found |= static_cast<unsigned char>(byte < 0x20) | static_cast<unsigned char>(byte == '"') |
             static_cast<unsigned char>(byte == '\\');
  }
  return found != 0;
}

const Fault* append_result(std::string_view result, Spelling spelling, const Encoding* encoding,
                           Buffer& out) {
  if (spelling == Spelling::kNumber) {
    if (!is_number(result)) return &kNoJsonNumber;
    out.append(result);
    return nullptr;
  }
  if (spelling == Spelling::kString) out.push_back('"');
  if (encoding != nullptr && !encoding->is_utf8()) {
    append_for_encoding(result, *encoding, out);
  } else if (needs_escapes(result)) {
    append_json_escaped(result, out);
  } else {
    out.append(result);
  }
  if (spelling == Spelling::kString) out.push_back('"');
  return nullptr;
}

}  // namespace maskfile::json
