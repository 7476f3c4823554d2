#include "init/encoding_guess.h"

#include <algorithm>

#include "base/utf8.h"
#include "recognise/name_terms.h"

namespace maskfile::init {
namespace {

// The bytes outside ASCII that stand in known terms, once `line` is decoded.
size_t known_bytes(std::string_view line, const std::string& encoding) {
  std::string text(4 * line.size() + 16, '\0');
  try {
    text.resize(open_bytes(std::string(line), encoding)->read(text.data(), text.size()));
  } catch (const Error&) {
    return 0;
  }
  size_t count = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_of(",;\t|", at), text.size());
    for (const NameTerm& found : terms_of_name(std::string_view(text).substr(at, end - at))) {
      if (found.term != nullptr && utf8::length(found.text) > 1 && !utf8::is_ascii(found.text))
        count += found.text.size();
    }
    at = end + 1;
  }
  return count;
}

}  // namespace

std::string guess_encoding(const Sample& sample) {
  constexpr size_t kLongestLine = 4000;
  const std::string_view line = sample.head().substr(0, sample.head().find_first_of("\r\n"));
  if (!sample.encoding().is_assumed() || line.size() > kLongestLine || utf8::is_valid(line)) return "";
  std::string best;
  size_t most = 8;
  for (const char* encoding : {"CP932", "EUC-JP", "GB18030", "CP950", "CP949", "CP1251"}) {
    const size_t count = is_known_encoding(encoding) ? known_bytes(line, encoding) : 0;
    if (count <= most) continue;
    most = count;
    best = encoding;
  }
  return best;
}

}  // namespace maskfile::init
