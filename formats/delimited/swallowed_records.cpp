#include "formats/delimited/swallowed_records.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/lines.h"

namespace maskfile::delimited {

SwallowedRecords::SwallowedRecords(const Table& table) : table_(table) {
  size_t bodies = 0;
  bool masks = false;
  bool ragged = false;
  for (size_t id = 0; id < table.maps.size(); ++id) {
    masks = masks || table.maps[id].masks;
    if (table.setting.spec.layouts[id].section != Section::kBody) continue;
    ++bodies;
    ragged = ragged || table.maps[id].ragged;
  }
  counts_vary_ = masks && (bodies > 1 || ragged);
}

// With the wrong line end or a stray quote, the names row takes in the records after it, and is copied.
std::optional<Problem> SwallowedRecords::find_in_names(const Chunk& chunk, const Record& record) const {
  const std::string_view line = chunk.text(record);
  if (table_.stated.lines.multiline == true || std::ranges::none_of(table_.maps, &ColumnMap::masks))
    return std::nullopt;
  if (std::optional<Problem> problem =
          find_hidden_lines(line, table_.dialect.terminator, table_.stated.lines))
    return problem;
  if ((record.notes & kSpansLines) != 0 &&
      (table_.stated.lines.multiline == false || each_line_has(line, record.cut_count + 1))) {
    return Problem{.cause = "the names row spans lines that could be records, which would pass unmasked",
                   .fix = advice(),
                   .fatal = true};
  }
  for (const std::string_view mark : {"~", "\x1E", "\x02", "\x0C", "\xC2\x85", "\xE2\x80\xA8"}) {
    const bool could_end_lines =
        line.ends_with(mark) || (record.next == record.end && line.find(mark) != line.npos);
    if (!could_end_lines || table_.dialect.delimiter.find(mark) != std::string::npos) continue;
    return Problem{.cause = concat("the whole file would pass for the names row, but its records may end in ",
                                   in_quotes(mark)),
                   .fix = "set \"terminator\"",
                   .fatal = true};
  }
  return std::nullopt;
}

std::optional<Problem> SwallowedRecords::find_in_record(const Row& row, const ColumnMap& map) const {
  const std::optional<bool> allowed = table_.stated.lines.multiline;
  if (allowed == true) return std::nullopt;
  for (size_t i = 0; i < row.size(); ++i) {
    if (!has_line_break(row.text(row.field(i)))) continue;
    if (allowed == false) {
      return Problem{"the field holds a line break, and \"multiline\" is false", advice(),
                     map.names.safe_label(i)};
    }
    if (!map.is_kept(i)) continue;
    if (!counts_vary_ && !(map.masks && each_line_has(row.text(row.rest(0)), map.count))) break;
    return Problem{"a kept field spans lines that could be records of their own, which would pass unmasked",
                   advice(), map.names.safe_label(i)};
  }
  return std::nullopt;
}

void SwallowedRecords::doubt_line_breaks(Chunk& chunk, RecordId id, const ColumnMap& map) const {
  const Row row(table_.dialect, chunk, chunk.records[id]);
  const std::string& terminator = table_.dialect.terminator;
  const auto break_size = [&](uint32_t at) {
    const std::string_view rest = row.text({at, row.rest(0).end});
    return static_cast<uint32_t>(std::max(line_end_size(rest, terminator), line_end_size(rest, "")));
  };
  for (size_t i = 0; i < row.size(); ++i) {
    for (uint32_t at = row.field(i).begin; at < row.field(i).end && map.is_kept(i);) {
      if (break_size(at) == 0) {
        ++at;
        continue;
      }
      const uint32_t begin = at += break_size(at);
      while (at < row.rest(0).end && break_size(at) == 0) ++at;
      if (at == begin || !each_line_has(row.text({begin, at}), map.count)) continue;
      return chunk.doubt(table_.setting.spec, Doubt::kSwallowedRecord, id, [&] {
        return Problem{"a line inside a kept field has as many fields as a record, and would pass unmasked",
                       advice(), map.names.safe_label(i)};
      });
    }
  }
}

// Without quotes, only an escape or another "terminator" lets a field hold a line break.
std::string SwallowedRecords::advice() const {
  return concat(table_.dialect.quote ? "look for a stray quote" : "check \"escape\" and \"terminator\"",
                "; if the line breaks are meant, set \"multiline\": true");
}

bool SwallowedRecords::has_line_break(std::string_view text) const {
  const std::string& terminator = table_.dialect.terminator;
  return text.find('\n') != text.npos || text.find('\r') != text.npos ||
         (!terminator.empty() && text.find(terminator) != text.npos);
}

bool SwallowedRecords::each_line_has(std::string_view text, size_t fields) const {
  const Dialect& dialect = table_.dialect;
  size_t found = 1;
  size_t line_begin = 0;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const bool may_end_line = rest[0] == '\n' || rest[0] == '\r' || dialect.terminator.starts_with(rest[0]);
    if (const size_t size =
            may_end_line ? std::max(line_end_size(rest, dialect.terminator), line_end_size(rest, "")) : 0) {
      // A blank line between two records would have been a filler.
      if (found != fields && at != line_begin) return false;
      found = 1;
      line_begin = at += size;
    } else if (rest[0] == dialect.delimiter[0] && rest.starts_with(dialect.delimiter)) {
      ++found;
      at += dialect.delimiter.size();
    } else {
      ++at;
    }
  }
  return found == fields;
}

}  // namespace maskfile::delimited
