#include "formats/delimited/quoting.h"

#include <algorithm>

#include "formats/columns/lines.h"
#include "formats/delimited/scanner.h"

namespace maskfile::delimited {

Quoter::Quoter(const Table& table)
    : table_(table), dialect_(table.dialect), codec_(table.setting.spec, table.setting.encoding) {
  const std::string marks = dialect_.delimiter + dialect_.terminator + dialect_.comment.substr(0, 1) +
                            "\r\n" + dialect_.quote.value_or('\n') + dialect_.escape.value_or('\n') +
                            std::string(dialect_.is_database() ? 1 : 0, '\0');
  for (int byte = 0; byte < 0x80; ++byte) {
    const char c = static_cast<char>(byte);
    if (marks.find(c) != std::string::npos || table.setting.encoding.width(byte) == 0) special_bytes_ += c;
  }
}

bool Quoter::writes_as_is(std::string_view results) const {
  return utf8::is_ascii(results) &&
         std::ranges::none_of(special_bytes_, [results](char c) { return results.find(c) != results.npos; });
}

const Fault* Quoter::render(const Chunk& chunk, const Cell& cell, std::string_view result, Buffer& out) {
  static constexpr Fault kUnwritable{
      "the result holds a delimiter or line end, or leaves the line blank, and the file has no way to quote "
      "it",
      "use a rule whose results fit, add \"on_invalid\", or set \"quote\" or \"escape\""};
  const Record& record = chunk.records[cell.record];
  encoded_.clear();
  const std::string_view original = chunk.bytes.view(cell.span.begin, cell.span.end);
  if (const Fault* fault = codec_.encode(result, original, chunk.text(record), encoded_)) return fault;
  const std::string_view text = encoded_.view();

  const bool in_quotes = cell.style != kRestStyle && is_in_quotes(chunk, cell);
  const bool had_escapes = cell.style == kEscapedStyle && dialect_.escape;
  const auto kept = had_escapes ? spellings_.find(original, text) : std::span<const KeptSpellings::Kept>();
  if (dialect_.is_database() && !in_quotes && !had_escapes && text == "\\N") {
    out.append("\\N");  // a rule's way to give a null
  } else if (!kept.empty() || (dialect_.is_database() && cell.style != kRestStyle)) {
    append_escaped(text, kept, in_quotes, out);
  } else if (in_quotes) {
    append_quoted_text(text, out);
  } else if (cell.style == kRestStyle ? is_sound_rest(text) : !needs_protection(record, cell, text)) {
    out.append(text);
  } else if (dialect_.quote) {
    out.push_back(*dialect_.quote);
    append_quoted_text(text, out);
    out.push_back(*dialect_.quote);
  } else if (dialect_.escape && !is_blank(text)) {
    append_escaped(text, {}, false, out);
  } else {
    return &kUnwritable;
  }
  return nullptr;
}

bool Quoter::is_in_quotes(const Chunk& chunk, const Cell& cell) const {
  const Record& record = chunk.records[cell.record];
  const Row row(dialect_, chunk, record);
  const auto cuts = chunk.cuts.begin() + record.first_cut;
  const size_t position = std::lower_bound(cuts, cuts + record.cut_count, cell.span.begin) - cuts;
  const std::string_view before = row.text({row.field(position).begin, cell.span.begin});
  return before.find_first_not_of(' ') != before.npos;
}

bool Quoter::is_sound_rest(std::string_view text) {
  // The delimiter exposes an escape character at the end, which would swallow the line end.
  joined_.clear();
  joined_.append(text);
  joined_.append(dialect_.delimiter);
  return scan_one(dialect_, joined_.view(), scratch_) && scratch_.records[0].notes == 0 &&
         !scratch_.cuts.empty() && scratch_.cuts.back() == text.size();
}

bool Quoter::needs_protection(const Record& record, const Cell& cell, std::string_view text) {
  const auto holds = [text](std::optional<char> mark) { return mark && text.find(*mark) != text.npos; };
  if (holds(dialect_.quote) || holds(dialect_.escape) || holds('\n') || holds('\r')) return true;
  if (runs_into(text, dialect_.delimiter) || runs_into(text, dialect_.terminator)) return true;
  if (cell.span.begin == record.begin && !dialect_.comment.empty() && text.starts_with(dialect_.comment))
    return true;
  return is_blank(text) && is_alone(record);
}

// Would `mark` be found before the end of the text, perhaps helped by the real one that follows it?
bool Quoter::runs_into(std::string_view text, std::string_view mark) {
  if (mark.size() <= 1) return !mark.empty() && text.find(mark) != text.npos;
  for (const std::string& following : {std::cref(dialect_.delimiter), std::cref(dialect_.terminator)}) {
    joined_.clear();
    joined_.append(text);
    joined_.append(following);
    if (joined_.view().find(mark) < text.size()) return true;
  }
  return false;
}

bool Quoter::is_alone(const Record& record) const {
  size_t fields = record.cut_count + 1;
  const std::vector<ColumnMap::Step>& steps = table_.maps[record.layout].steps;
  if (fields > steps.size() + 1 && !steps.back().rest) return false;
  for (const ColumnMap::Step& step : steps) {
    if (step.action != Target::Action::kDrop || step.position > record.cut_count) continue;
    fields -= step.rest ? record.cut_count + 1 - step.position : 1;
  }
  return fields == 1;
}

void Quoter::append_escaped(std::string_view text, std::span<const KeptSpellings::Kept> kept, bool in_quotes,
                            Buffer& out) const {
  const Escapes escapes{dialect_.escape_style, dialect_.escape.value_or('\\')};
  const auto starts_mark = [&](char c) {
    if (c == dialect_.escape || c == dialect_.quote || (c == 0 && dialect_.is_database())) return true;
    return !in_quotes && (c == dialect_.delimiter[0] || dialect_.terminator.starts_with(c) ||
                          dialect_.comment.starts_with(c) || c == '\n' ||
                          (c == '\r' && dialect_.escape_style != Escapes::Style::kMysql));
  };
  for (size_t at = 0; at < text.size();) {
    if (!kept.empty() && kept.front().at == at) {
      out.append(kept.front().written);
      at += kept.front().size;
      kept = kept.subspan(1);
    } else if (starts_mark(text[at])) {
      escapes.append_escaped(text[at++], out);
    } else {
      out.push_back(text[at++]);
    }
  }
}

void Quoter::append_quoted_text(std::string_view text, Buffer& out) const {
  const auto lacks = [text](std::optional<char> c) { return !c || text.find(*c) == text.npos; };
  if (lacks(dialect_.quote) && lacks(dialect_.escape)) return out.append(text);
  for (const char c : text) {
    if (c == dialect_.quote || c == dialect_.escape) out.push_back(dialect_.escape.value_or(c));
    out.push_back(c);
  }
}

}  // namespace maskfile::delimited
