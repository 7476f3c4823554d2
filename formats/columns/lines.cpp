#include "formats/columns/lines.h"

#include <algorithm>

#include "base/utf8.h"

namespace maskfile {

std::optional<std::string> choose_terminator(const LineSettings& lines, const Encoding& encoding,
                                             std::string_view bytes, bool at_end) {
  if (!lines.terminator.empty() || !encoding.is_ebcdic()) return lines.terminator;
  constexpr std::string_view kNextLine = "\xC2\x85";
  const size_t next_line = bytes.find(kNextLine);
  const size_t line_break = bytes.find_first_of("\r\n");
  if (next_line == line_break && !at_end) return std::nullopt;
  return std::string(next_line < line_break ? kNextLine : "");
}

void frame_lines(Chunk& chunk, const Framing& framing, std::string_view terminator) {
  const std::string_view text = chunk.bytes.view(0, framing.end);
  // Searching a bounded window keeps one line's cost apart from how far away the other kind of line end is.
  constexpr size_t kWindow = 1024;
  const auto find_line_break = [text](size_t from) {
    for (; from < text.size(); from += kWindow) {
      const std::string_view window = text.substr(from, kWindow);
      const size_t feed = window.find('\n');
      const size_t found = std::min(feed, window.substr(0, feed).find('\r'));
      if (found != std::string_view::npos) return from + found;
    }
    return text.size();
  };

  size_t begin = chunk.framed_size();
  for (size_t added = 0; added < framing.most && begin < text.size(); ++added) {
    const size_t end =
        terminator.empty() ? find_line_break(begin) : std::min(text.find(terminator, begin), text.size());
    const size_t next = end + line_end_size(text.substr(end), terminator);
    if (next == text.size() && !framing.at_end && (next == end || line_end_may_grow(text))) return;
    chunk.records.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(end),
                             static_cast<uint32_t>(next), chunk.lines,
                             static_cast<uint32_t>(chunk.cuts.size())});
    chunk.lines += next != end ? 1 : 0;
    begin = next;
  }
}

bool is_blank(std::string_view line) {
  return std::ranges::all_of(
      line, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == 0x1A; });
}

std::optional<Problem> find_hidden_lines(std::string_view line, std::string_view terminator,
                                         const LineSettings& lines) {
  if (terminator.empty() || lines.multiline == true || line.find_first_of("\r\n") == line.npos)
    return std::nullopt;
  return Problem{
      .cause = "a line that would be copied holds line breaks that are not the \"terminator\"",
      .fix = "correct \"terminator\" or leave it out; if the breaks are meant, set \"multiline\": true",
      .fatal = true};
}

Problem record_out_of_step() {
  return {.cause = "the record starts with a line end, so all that follows would be out of step",
          .fix =
              "leave out \"record_length\" for a file with line ends; if the byte is data, set "
              "\"multiline\": true",
          .fatal = true};
}

bool frame_bom(Chunk& chunk, bool at_end) {
  const std::string_view bytes = chunk.bytes.view();
  // A file that was saved twice may have two.
  uint32_t size = 0;
  while (bytes.substr(size).starts_with(utf8::kBom)) size += utf8::kBom.size();
  if (!at_end && utf8::kBom.starts_with(bytes.substr(size))) return false;
  if (size != 0) chunk.records.push_back({.end = size, .next = size, .state = RecordState::kFiller});
  return true;
}

bool frame_headers(const Format& format, const FileSpec& spec, Chunk& chunk, bool at_end) {
  for (size_t id = 0; id < spec.layouts.size() && spec.layouts[id].section == Section::kHeader; ++id) {
    const LayoutSpec& layout = spec.layouts[id];
    for (size_t taken = 0; taken < layout.lines;) {
      const size_t count = chunk.records.size();
      format.frame(chunk, {chunk.bytes.size(), at_end, layout.plain, 1});
      if (chunk.records.size() == count) return at_end;
      Record& record = chunk.records.back();
      if (format.is_filler(chunk, record)) continue;
      record.layout = static_cast<LayoutId>(id);
      ++taken;
    }
  }
  return true;
}

}  // namespace maskfile
