#include "formats/delimited/shape.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/columns/joined_record.h"
#include "formats/columns/lines.h"
#include "formats/delimited/scanner.h"

namespace maskfile::delimited {

ShapeChecker::ShapeChecker(const Table& table) : table_(table) {
  for (size_t byte = 0; byte < may_start_filler_.size(); ++byte) {
    const char c = static_cast<char>(byte);
    may_start_filler_[byte] = is_blank({&c, 1}) || c == utf8::kBom[0] || c == table.dialect.delimiter[0] ||
                              table.names_row.may_start_with(c);
  }
}

void ShapeChecker::sort_out(Chunk& chunk) {
  arena_.clear();
  const char* bytes = chunk.bytes.data();
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    const bool is_ordinary = record.notes == 0 && record.layout == kNoLayout && record.begin != record.end &&
                             record.cut_count < kMaxFields &&
                             !may_start_filler_[static_cast<unsigned char>(bytes[record.begin])];
    if (is_ordinary) continue;
    if (record.state == RecordState::kLive) {
      sort_out(chunk, id);
    } else if ((record.notes & kNamesRow) != 0) {
      if (std::optional<Problem> problem = swallowed_.find_in_names(chunk, record))
        chunk.reject(id, std::move(*problem));
    }
  }
}

void ShapeChecker::sort_out(Chunk& chunk, RecordId id) {
  Record& record = chunk.records[id];
  skip_bom(chunk, record);
  const bool is_plain = record.layout != kNoLayout && table_.setting.spec.layouts[record.layout].plain;
  if (is_plain || (record.notes & kComment) != 0) {
    if (auto problem =
            find_hidden_lines(chunk.text(record), table_.dialect.terminator, table_.stated.lines)) {
      return chunk.reject(id, std::move(*problem));
    }
  }
  if (is_plain) return;
  const Row row(table_.dialect, chunk, record);
  if ((record.notes & kUnclosedQuote) != 0) {
    chunk.reject(id, {.cause = "a quote is opened and never closed",
                      .fix = "mend the record, or set \"quote\": null if the file does not use quotes",
                      .fatal = true});
  } else if (row.size() > kMaxFields) {
    chunk.reject(id, {.cause = concat("the record has more than ", kMaxFields, " fields"),
                      .fix = "check \"delimiter\" and \"terminator\"",
                      .fatal = true});
  } else if ((record.notes & kComment) != 0 && looks_like_record(chunk, record)) {
    chunk.reject(id, {"the line starts like a comment but has the fields of a record that is masked",
                      "remove the line or its delimiters, or leave out \"comment\" if it is a record"});
  } else if ((record.notes & kComment) != 0 || row.is_blank_from(0)) {
    record.state = RecordState::kFiller;
    if ((record.notes & kComment) != 0 && ends_in_record(chunk, record))
      chunk.doubt(table_.setting.spec, Doubt::kSwallowedRecord, id, record_joined_to_comment);
  } else if (const auto likeness = table_.names_row.compare(table_.dialect, row, arena_);
             likeness == NamesRow::Likeness::kRepeat) {
    record.state = RecordState::kFiller;
    record.notes |= kNamesRow;
  } else if (likeness == NamesRow::Likeness::kReordered) {
    chunk.reject(id, {.cause = "the names row comes again with its columns in another order",
                      .fix = "mask the joined files one by one",
                      .fatal = true});
  }
}

bool ShapeChecker::looks_like_record(const Chunk& chunk, const Record& comment) {
  Dialect uncommented = table_.dialect;
  uncommented.comment.clear();
  scan_one(uncommented, chunk.text(comment), scratch_);
  for (const size_t fields : {comment.cut_count + 1, scratch_.records[0].cut_count + 1}) {
    for (const ColumnMap& map : table_.maps) {
      if (!map.masks || map.steps.empty()) continue;
      if (fields == map.count || (map.ragged && fields > std::max<size_t>(map.steps[0].position, 1)))
        return true;
    }
  }
  return false;
}

bool ShapeChecker::ends_in_record(const Chunk& chunk, const Record& comment) const {
  const Row row(table_.dialect, chunk, comment);
  return std::ranges::any_of(table_.maps, [&](const ColumnMap& map) {
    if (!map.masks || map.count < 2 || row.size() <= map.count) return false;
    const std::vector<std::string> values = values_of(table_.dialect, row);
    return has_identifier_to_mask(std::span(values).last(map.count), map);
  });
}

void ShapeChecker::check(Chunk& chunk) {
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    if (record.state != RecordState::kLive) continue;
    const ColumnMap& map = table_.maps[record.layout];
    const size_t fields = record.cut_count + 1;
    if ((fields == map.count || map.count == 0) && fields <= map.listed && record.notes == 0) continue;
    if (table_.setting.spec.layouts[record.layout].plain) continue;
    if (std::optional<Problem> problem = find_problem(chunk, record, map)) {
      chunk.reject(id, std::move(*problem));
    } else if ((record.notes & kSpansLines) != 0 && map.masks && !table_.stated.lines.multiline) {
      swallowed_.doubt_line_breaks(chunk, id, map);
    }
  }
}

std::optional<Problem> ShapeChecker::find_problem(const Chunk& chunk, const Record& record,
                                                  const ColumnMap& map) {
  if ((record.notes & kTextAfterQuote) != 0) {
    return Problem{
        "text follows a closing quote",
        "double the quotes inside a quoted field, or set \"escape\" or \"quote\": null to suit the file"};
  }
  const Row row(table_.dialect, chunk, record);
  if (row.size() < map.count ? !map.ragged : row.size() > map.count && !map.may_be_long)
    return wrong_count(row, map);
  // Under the wrong delimiter every record is one field, which a ragged layout would keep.
  if (map.masks && map.count > 1 && !fitting_delimiter(row, map).empty()) return wrong_count(row, map);
  for (size_t i = map.listed; i < row.size(); ++i) {
    if (map.is_kept(i) && unwrap(table_.dialect, row.text(row.field(i)), arena_).value.empty()) continue;
    return Problem{.cause = "the column is not listed",
                   .fix = "add it to \"mask\", \"keep\" or \"drop\"",
                   .field = map.names.safe_label(map.listed),
                   .fatal = true};
  }
  if ((record.notes & kSpansLines) != 0) return swallowed_.find_in_record(row, map);
  return std::nullopt;
}

std::string_view ShapeChecker::fitting_delimiter(const Row& row, const ColumnMap& map) {
  if (row.size() != 1) return {};
  const std::string_view line = row.text(row.rest(0));
  for (const std::string_view delimiter : kCommonDelimiters) {
    if (line.find(delimiter) == line.npos) continue;
    Dialect other = table_.dialect;
    other.delimiter = delimiter;
    if (scan_one(other, line, scratch_) && scratch_.cuts.size() + 1 == map.count) return delimiter;
  }
  return {};
}

Problem ShapeChecker::wrong_count(const Row& row, const ColumnMap& map) {
  std::string cause =
      concat("the record has ", row.size(), row.size() == 1 ? " field" : " fields", ", not ", map.count);
  if (const std::string_view delimiter = fitting_delimiter(row, map); !delimiter.empty()) {
    return {cause, concat("it would fit with \"delimiter\": ", in_quotes(delimiter))};
  }
  if (row.size() < map.count) {
    return {cause,
            "mend the record; declare a closing line as the \"trailer\", or set \"ragged\": true if records "
            "may be short"};
  }
  const bool has_names_row = table_.names_row.names().size() != 0;
  if (row.is_blank_from(map.count)) {
    return {cause, has_names_row ? "if every record ends in a delimiter, end the names row with one too"
                                 : "if every record ends in a delimiter, add \"\" at the end of \"columns\""};
  }
  const Dialect& dialect = table_.dialect;
  return {cause, concat(has_names_row ? "" : "check that \"columns\" lists every field, or ",
                        dialect.quote    ? "put quotes around a value that holds the delimiter"
                        : dialect.escape ? "put the escape before a delimiter that is part of a value"
                                         : "set \"quote\" or \"escape\" if values hold the delimiter")};
}

}  // namespace maskfile::delimited
