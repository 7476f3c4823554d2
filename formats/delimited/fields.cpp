#include "formats/delimited/fields.h"

#include "base/text.h"
#include "formats/columns/lines.h"
#include "formats/columns/values.h"

namespace maskfile::delimited {
namespace {

bool ends_in_escape(const Dialect& dialect, std::string_view text) {
  if (!dialect.escape) return false;
  const size_t escapes = text.size() - (text.find_last_not_of(*dialect.escape) + 1);
  return escapes % 2 == 1;
}

std::string_view trim_unescaped_spaces(const Dialect& dialect, std::string_view text) {
  const std::string_view trimmed = trim_spaces(text);
  const bool lost_one = trimmed.end() != text.end() && ends_in_escape(dialect, trimmed);
  return {trimmed.data(), trimmed.size() + (lost_one ? 1 : 0)};
}

}  // namespace

bool Row::is_blank_from(size_t i) const {
  for (; i < size(); ++i) {
    if (!is_blank(text(field(i)))) return false;
  }
  return true;
}

void skip_bom(const Chunk& chunk, Record& record) {
  if (chunk.text(record).starts_with(utf8::kBom)) record.begin += utf8::kBom.size();
}

Unwrapped unwrap(const Dialect& dialect, std::string_view field, Arena& arena) {
  std::string_view written = trim_unescaped_spaces(dialect, field);
  const bool quoted = !written.empty() && written.front() == dialect.quote;
  if (quoted) {
    written.remove_prefix(1);
    // Only a plain header or trailer gets here without its closing quote.
    if (written.ends_with(*dialect.quote)) written.remove_suffix(1);
    written = trim_unescaped_spaces(dialect, written);
  }
  const auto holds = [written](char mark) { return written.find(mark) != std::string_view::npos; };
  if (!(quoted && holds(*dialect.quote)) && !(dialect.escape && holds(*dialect.escape)))
    return {written, written};

  char* const value = arena.allocate(written.size());
  size_t size = 0;
  for (size_t i = 0; i < written.size();) {
    if (written[i] == dialect.escape) {
      const Escapes::Step step =
          Escapes{dialect.escape_style, written[i]}.read(written.substr(i), value + size);
      i += step.written;
      size += step.decoded;
      continue;
    }
    if (quoted && written[i] == dialect.quote && i + 1 < written.size()) ++i;
    value[size++] = written[i++];
  }
  return {written, {value, size}};
}

std::vector<std::string> values_of(const Dialect& dialect, const Row& row) {
  Arena arena;
  std::vector<std::string> values;
  values.reserve(row.size());
  for (size_t i = 0; i < row.size(); ++i) {
    values.emplace_back(ValueCodec::decode(unwrap(dialect, row.text(row.field(i)), arena).value, arena));
  }
  return values;
}

}  // namespace maskfile::delimited
