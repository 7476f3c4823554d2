#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/format.h"
#include "formats/columns/line_keys.h"

// What the formats share of dividing a file into lines.
namespace maskfile {

// The size of the line end that `text` starts with, or 0. A line break straight after a custom terminator, as
// in EDI files that were wrapped for reading, belongs to it.
inline size_t line_end_size(std::string_view text, std::string_view terminator) {
  if (!terminator.empty() && !text.starts_with(terminator)) return 0;
  if (terminator.ends_with('\n') || terminator.ends_with('\r')) return terminator.size();
  text.remove_prefix(terminator.size());
  if (text.size() > 1 && text[0] == '\r' && text[1] == '\n') return terminator.size() + 2;
  return terminator.size() + (text.starts_with('\n') || text.starts_with('\r') ? 1 : 0);
}

// Could the line end that closes `text` turn out longer, once more bytes arrive?
inline bool line_end_may_grow(std::string_view text) {
  return !text.ends_with('\n');
}

// The stated terminator, or NEL if the first line of an EBCDIC file ends in it. Nothing if more bytes are
// needed.
std::optional<std::string> choose_terminator(const LineSettings& lines, const Encoding& encoding,
                                             std::string_view bytes, bool at_end);

// Appends a record for each line. With no `terminator`, a line ends in LF, CRLF or CR.
void frame_lines(Chunk& chunk, const Framing& framing, std::string_view terminator);

// Nothing but white space, or the Ctrl-Z that ends an old DOS file.
bool is_blank(std::string_view line);

// Of a line that is copied unread, such as a plain header: the problem if it may hold records, because the
// terminator is not the file's real line end.
std::optional<Problem> find_hidden_lines(std::string_view line, std::string_view terminator,
                                         const LineSettings& lines);

// Of a record of a fixed length that starts with a line end.
Problem record_out_of_step();

// Frames a leading BOM as a filler. False if more bytes are needed to tell.
bool frame_bom(Chunk& chunk, bool at_end);

// Frames the records of the header layouts, with the fillers among them. False if more bytes are needed.
// If the file ends first it frames what there is, and the engine reports the missing header.
bool frame_headers(const Format& format, const FileSpec& spec, Chunk& chunk, bool at_end);

}  // namespace maskfile
