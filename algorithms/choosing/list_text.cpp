#include "algorithms/choosing/list_text.h"

#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

std::string_view without_blanks(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

}  // namespace

std::vector<ListLine> list_lines(std::string_view text) {
  std::vector<ListLine> lines;
  for (size_t at = 0, number = 1; at < text.size(); ++number) {
    const size_t begin = at;
    while (at < text.size() && text[at] != '\n' && text[at] != '\r') ++at;
    const std::string_view line = text.substr(begin, at - begin);
    if (!without_blanks(line).empty()) lines.push_back({line, number});
    at += text.substr(at).starts_with("\r\n") ? 2 : 1;
  }
  return lines;
}

std::vector<std::string_view> list_entries(std::string_view text) {
  std::vector<std::string_view> entries;
  for (const ListLine& line : list_lines(text)) entries.push_back(without_blanks(line.text));
  return entries;
}

bool takes_list_file(Setup& setup) {
  if (setup.has("file") == setup.has("values")) {
    setup.fail("", setup.has("file") ? R"(this rule has both "file" and "values"; remove one)"
                                     : R"(this rule needs "file" or "values")");
  }
  return setup.has("file");
}

std::string read_list_file(Setup& setup) {
  std::string text = setup.read_file("file");
  if (text.find('\0') != std::string::npos) {
    setup.fail("file", "this file holds zero bytes, as UTF-16 does; save it as UTF-8");
  }
  if (text.starts_with(utf8::kBom)) text.erase(0, utf8::kBom.size());
  if (utf8::is_valid(text)) return text;
  Arena arena;
  return std::string(utf8::from_windows1252(text, arena));
}

}  // namespace maskfile::algorithms
