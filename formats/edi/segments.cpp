#include "formats/edi/segments.h"

#include "base/text.h"
#include "base/utf8.h"
#include "formats/columns/lines.h"

namespace maskfile::edi {

void frame_segments(const Envelope& envelope, Chunk& chunk, const Framing& framing) {
  if (envelope.terminator == 0) return frame_lines(chunk, framing, "");
  const std::string_view text = chunk.bytes.view(0, framing.end);
  size_t begin = chunk.framed_size();
  for (size_t added = 0; added < framing.most && begin < text.size(); ++added) {
    size_t end = text.find(envelope.terminator, begin);
    while (envelope.escape != 0 && end != text.npos && is_released(envelope, text, end))
      end = text.find(envelope.terminator, end + 1);
    end = std::min(end, text.size());
    size_t next = std::min(end + 1, text.size());
    while (next < text.size() && (is_line_break(text[next]) || text[next] == ' ')) ++next;
    if (next == text.size() && !framing.at_end) return;
    Record& record = chunk.records.emplace_back();
    record.begin = static_cast<uint32_t>(begin);
    record.end = static_cast<uint32_t>(end);
    record.next = static_cast<uint32_t>(next);
    record.line = chunk.lines++;
    begin = next;
  }
}

std::optional<Wrapping> find_wrapping(const Envelope& envelope, std::string_view top) {
  top = top.substr(0, kWrappingWindow);
  const size_t first = top.find_first_of("\r\n");
  if (envelope.terminator == 0 || first == top.npos || first == 0) return std::nullopt;
  const Wrapping wrapping{utf8::length(top.substr(0, first)),
                          std::string(top.substr(first, line_end_size(top.substr(first), "")))};
  bool splits_segment = false;
  for (size_t end = first; end != top.npos; end = top.find(wrapping.line_end)) {
    const std::string_view line = top.substr(0, end);
    top.remove_prefix(end + wrapping.line_end.size());
    const bool is_last = padding_before_segment(top) == top.size();
    if (is_last && utf8::length(line) <= wrapping.width) break;
    if (utf8::length(line) != wrapping.width || line.find_first_of("\r\n") != line.npos) return std::nullopt;
    splits_segment = splits_segment || !trim_spaces(line).ends_with(envelope.terminator);
  }
  // What is left is the last line, or one that the window has cut.
  if (utf8::length(top.substr(0, top.find_first_of("\r\n"))) > wrapping.width) return std::nullopt;
  return splits_segment ? std::optional(wrapping) : std::nullopt;
}

bool is_released(const Envelope& envelope, std::string_view text, size_t at) {
  if (envelope.standard != Standard::kEdifact || envelope.escape == 0) return false;
  bool released = false;
  // A wrapped file may have a line break between the two.
  for (; at > 0 && (text[at - 1] == envelope.escape || is_line_break(text[at - 1])); --at)
    released = released != (text[at - 1] == envelope.escape);
  return released;
}

bool is_filler_segment(const Envelope& envelope, std::string_view text) {
  constexpr std::string_view kAdvice = "UNA";
  constexpr size_t kAdviceSize = 8;
  text.remove_prefix(padding_before_segment(text));
  if (text.empty()) return true;
  size_t size = 0;
  for (const char byte : envelope.standard == Standard::kEdifact ? text : std::string_view()) {
    if (is_line_break(byte)) continue;
    if (size < kAdvice.size() ? byte != kAdvice[size] : size == kAdviceSize) return false;
    ++size;
  }
  return size == kAdviceSize;
}

}  // namespace maskfile::edi
