#include "formats/delimited/preamble.h"

#include "base/text.h"
#include "formats/columns/lines.h"
#include "formats/delimited/names_search.h"

namespace maskfile::delimited {
namespace {

// The delimiter that a line such as `sep=;` announces.
std::optional<char> announced_delimiter(std::string_view line) {
  if (line.size() == 7 && line.front() == '"' && line.back() == '"') line = line.substr(1, 5);
  if (line.size() < 5 || !equal_ignoring_case(line.substr(0, 4), "sep=")) return std::nullopt;
  const char mark = line[4];
  if (is_alphanumeric(mark) || mark == '"' || line.find_first_not_of(mark, 4) != line.npos)
    return std::nullopt;
  return mark;
}

// False if more bytes are needed.
bool frame_sep_line(Table& table, Chunk& chunk, bool at_end, bool& delimiter_is_known) {
  const size_t count = chunk.records.size();
  frame_lines(chunk, {chunk.bytes.size(), at_end, true, 1}, table.dialect.terminator);
  if (chunk.records.size() == count) return at_end;
  if (const std::optional<char> mark = announced_delimiter(chunk.text(chunk.records.back()))) {
    table.dialect.delimiter = *mark;
    delimiter_is_known = true;
    chunk.records.back().state = RecordState::kFiller;
  } else {
    chunk.unframe(count);
  }
  return true;
}

}  // namespace

bool frame_preamble(const Format& format, Table& table, Chunk& chunk, bool at_end) {
  const FileSpec& spec = table.setting.spec;
  const Settings& stated = table.stated;
  const std::optional<std::string> terminator =
      choose_terminator(stated.lines, table.setting.encoding, chunk.bytes.view(), at_end);
  if (!terminator) return false;
  table.dialect = {stated.delimiter.value_or(","),
                   stated.quote,
                   stated.escape,
                   *terminator,
                   spec.comment,
                   stated.escape_style};
  bool delimiter_is_known = stated.delimiter.has_value();
  if (!frame_bom(chunk, at_end) || !frame_sep_line(table, chunk, at_end, delimiter_is_known)) return false;

  const size_t first_header = chunk.records.size();
  const bool has_names_row = expects_names_row(spec);
  // Twice if the names row shows that the lines above it were cut by the wrong delimiter.
  for (;; delimiter_is_known = true) {
    const std::string tried = table.dialect.delimiter;
    table.names_row = {};
    chunk.unframe(first_header);
    if (!frame_headers(format, spec, chunk, at_end)) return false;
    if (has_names_row && !find_names_row(format, table, chunk, at_end, delimiter_is_known)) return false;
    if (table.dialect.delimiter == tried) return true;
  }
}

}  // namespace maskfile::delimited
