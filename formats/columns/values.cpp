#include "formats/columns/values.h"

#include <algorithm>

namespace maskfile {

namespace {

constexpr char kStandInLead = '\xF3';

}  // namespace

bool ValueCodec::is_listed(std::string_view value) const {
  return std::ranges::find(nulls_, value) != nulls_.end();
}

bool ValueCodec::reads_as_is(std::string_view bytes) const {
  return encoding_.is_utf8() ? utf8::is_valid(bytes) : bytes.find(kStandInLead) == bytes.npos;
}

std::string_view ValueCodec::read_wide(std::string_view bytes, Arena& arena) const {
  if (bytes.find(kStandInLead) == bytes.npos || encoding_.is_utf8()) return decode(bytes, arena);
  // No character is longer than a stand-in.
  char* const text = arena.allocate(bytes.size());
  size_t size = 0;
  for (size_t at = 0; at < bytes.size();) {
    const char32_t character = utf8::next(bytes, at);
    size += utf8::encode(character == utf8::kInvalid ? U'?' : encoding_.meaning(character), text + size);
  }
  return {text, size};
}

const Fault* ValueCodec::encode(std::string_view result, std::string_view original, std::string_view record,
                                Buffer& out) const {
  if (!encoding_.is_utf8()) {
    for (size_t at = 0; at < result.size();) {
      if (encoding_.width(utf8::next(result, at)) == 0) return &kResultNotInEncoding;
    }
  } else if (encoding_.is_assumed() && !utf8::is_ascii(result) &&
             !utf8::is_valid(utf8::is_ascii(original) ? record : original)) {
    return utf8::append_windows1252(result, out) ? nullptr : &kResultNotInEncoding;
  }
  out.append(result);
  return nullptr;
}

}  // namespace maskfile
