#include "formats/mainframe/framer.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/lines.h"

namespace maskfile::mainframe {

std::string_view line_breaks(const CodePage& page) {
  return page.is_ebcdic() ? "\x25\r\x15" : "\n\r";
}

size_t described_length(std::string_view bytes) {
  if (bytes.size() < kDescriptorSize || bytes[2] != 0 || bytes[3] != 0) return 0;
  const size_t length = static_cast<uint8_t>(bytes[0]) << 8 | static_cast<uint8_t>(bytes[1]);
  return length < kDescriptorSize ? 0 : length;
}

bool Framer::open(std::string_view bytes, bool at_end) {
  if (!layouts_.division.has_line_ends()) return true;
  if (std::string_view stated = layouts_.division.lines.terminator; !stated.empty()) {
    Buffer encoded;
    if (!page_.write(stated, {}, SIZE_MAX, encoded))
      throw Error(Status::kUsage, "the file's encoding cannot hold the \"terminator\"; check the two");
    line_end_ = encoded.view();
    return true;
  }
  const std::string_view breaks = line_breaks(page_);
  size_t first = bytes.npos;
  for (size_t i = 0; i < breaks.size(); ++i)
    first = std::min(first, find_in_text(bytes, breaks.substr(i, 1)));
  if (first >= bytes.size() - 1 || bytes.empty()) {
    line_end_ = first == bytes.npos ? breaks[0] : bytes[first];
    return at_end;
  }
  line_end_ = bytes[first] == '\r' && bytes[first + 1] == breaks[0] ? breaks[0] : bytes[first];
  return true;
}

void Framer::frame(Chunk& chunk, const Framing& framing) const {
  uint32_t begin = chunk.framed_size();
  for (size_t added = 0; added < framing.most && begin < framing.end; ++added) {
    const std::string_view rest = chunk.bytes.view(begin, framing.end);
    Extent extent = measure(rest);
    if (extent.with_line_end == 0 && !framing.at_end) return;
    if (extent.with_line_end == 0) extent = {rest.size(), rest.size()};
    const auto next = static_cast<uint32_t>(begin + extent.with_line_end);
    chunk.records.push_back({begin, static_cast<uint32_t>(begin + extent.size), next, chunk.lines++});
    begin = next;
  }
}

Framer::Extent Framer::measure(std::string_view bytes) const {
  const Division& division = layouts_.division;
  if (!division.has_line_ends()) {
    // What is no descriptor makes a record of its own, which then fails the run.
    const size_t length = division.has_descriptors
                              ? std::max<size_t>(described_length(bytes), kDescriptorSize)
                              : division.record_length;
    return {length, length <= bytes.size() ? length : 0};
  }
  const size_t end = find_in_text(bytes, line_end_);
  if (end == bytes.npos) return {};
  const bool follows_return =
      division.lines.terminator.empty() && end != 0 && bytes[end - 1] == '\r' && !is_binary_at(end - 1);
  return {follows_return ? end - 1 : end, end + line_end_.size()};
}

// The first place, outside the binary spans, in the record that `bytes` start with.
size_t Framer::find_in_text(std::string_view bytes, std::string_view sought) const {
  size_t found = bytes.find(sought);
  while (found != bytes.npos && is_binary_at(found)) found = bytes.find(sought, found + 1);
  return found;
}

bool Framer::is_binary_at(size_t offset) const {
  const auto span = std::ranges::upper_bound(layouts_.binary_spans, offset, {}, &Span::end);
  return span != layouts_.binary_spans.end() && span->begin <= offset;
}

bool Framer::is_filler(const Chunk& chunk, const Record& record) const {
  const std::string_view bytes = chunk.text(record);
  if (layouts_.division.has_descriptors) return described_length(bytes) == kDescriptorSize;
  // A binary number may look like spaces.
  const bool is_too_short = bytes.size() < layouts_.division.record_length;
  if (!layouts_.binary_spans.empty() && bytes.size() >= layouts_.binary_spans[0].end && !is_too_short)
    return false;
  return bytes.find_first_not_of(page_.space()) == bytes.npos || (!page_.is_ebcdic() && is_blank(bytes));
}

std::optional<Problem> Framer::find_problem(const Chunk& chunk, const Record& record) const {
  const Division& division = layouts_.division;
  const std::string_view bytes = chunk.text(record);
  if (division.has_descriptors) {
    const size_t length = described_length(bytes);
    if (length == bytes.size()) return std::nullopt;
    if (length != 0 || bytes.size() < kDescriptorSize)
      return Problem{
          .cause = "the file ends inside a record", .fix = "it may have been cut off", .fatal = true};
    return Problem{.cause = "the record does not start with a descriptor word (RDW)",
                   .fix = "transfer the file in binary, with its RDWs, and neither blocked nor spanned",
                   .fatal = true};
  }
  if (division.record_length == 0) {
    // Another kind of line end than the first line's would hide records in a line that is copied.
    if (division.lines.multiline == true) return std::nullopt;
    const std::string_view breaks = line_breaks(page_);
    for (size_t i = 0; i < breaks.size(); ++i) {
      if (find_in_text(bytes, breaks.substr(i, 1)) == bytes.npos) continue;
      return Problem{"the line holds a line break of another kind than the one that ends it",
                     "mend the line ends; if the byte is data, set \"multiline\": true"};
    }
  } else if (bytes.size() != division.record_length) {
    return Problem{concat("the record has ", bytes.size(), " bytes, not ", division.record_length),
                   "check \"record_length\", and whether the file was cut off"};
  } else if (!is_binary_at(0) && line_breaks(page_).find(bytes[0]) != bytes.npos &&
             division.lines.multiline != true) {
    return record_out_of_step();
  }
  return std::nullopt;
}

bool Framer::holds_line_end(std::string_view bytes) const {
  return layouts_.division.has_line_ends() &&
         (bytes.find(line_end_) != bytes.npos || bytes.find_first_of(line_breaks(page_)) != bytes.npos);
}

}  // namespace maskfile::mainframe
