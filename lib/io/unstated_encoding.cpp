#include "io/unstated_encoding.h"

#include <sys/stat.h>

#include "base/error.h"
#include "base/utf8.h"
#include "io/input.h"

namespace maskfile {
namespace {

bool is_windows1252(Input& input) {
  constexpr size_t kBlock = 256 << 10;
  constexpr size_t kLongestCharacter = 4;
  bool has_other_bytes = false;
  std::string text;
  for (bool at_end = false; !at_end;) {
    const size_t had = text.size();
    text.resize(had + kBlock);
    text.resize(had + input.read(text.data() + had, kBlock));
    at_end = text.size() == had;
    size_t at = utf8::is_ascii(text) ? text.size() : 0;
    while (at + (at_end ? 1 : kLongestCharacter) <= text.size()) {
      const char32_t character = utf8::next(text, at);
      if (character >= 0x80 && character != utf8::kInvalid) return false;
      has_other_bytes = has_other_bytes || character == utf8::kInvalid;
    }
    text.erase(0, at);
  }
  return has_other_bytes;
}

}  // namespace

StatedEncoding encoding_for_unmasking(const std::string& path, const StatedEncoding& stated) {
  struct stat facts = {};
  const bool is_stream = path == "-" || path.starts_with("/dev/fd/") || path == "/dev/stdin" ||
                         stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode);
  if (!stated.name.empty() || !stated.transcodes || is_stream) return stated;
  try {
    const std::unique_ptr<Input> input = open_input(path, stated);
    if (input->encoding().is_assumed() && is_windows1252(*input)) return {"WINDOWS-1252"};
  } catch (const Error&) {
    return stated;  // the run itself will meet the same, and say where
  }
  return stated;
}

}  // namespace maskfile
