#include "init/outline.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "algorithms/choosing/list_text.h"
#include "base/text.h"
#include "formats/columns/values.h"
#include "init/dialect_guess.h"
#include "init/names_row_guess.h"
#include "init/refusals.h"
#include "init/tags.h"
#include "init/title_rows.h"
#include "init/values/looks.h"
#include "io/files.h"

namespace maskfile::init {
namespace {

bool starts_like_json(std::string_view start) {
  // Also after a stray first line, which the trial will then point to.
  if (start.substr(std::min(start.size(), start.find('\n'))).starts_with("\n{\"")) return true;
  const size_t second = start.find_first_not_of(" \t\r\n", 1);
  const char next = second == start.npos ? '\0' : start[second];
  return (start[0] == '{' && (next == '"' || next == '}')) ||
         (start[0] == '[' && (next == '{' || next == '['));
}

// Codes in the first field are record types if they explain the records' shapes.
bool codes_are_types(std::span<const Row> rows) {
  constexpr size_t kMostTypes = 64;
  if (coded_share(rows) < 0.8) return false;
  // Which fields are numbers, dates and identifiers; `?` where it varies.
  std::map<std::string_view, std::string> shapes;
  std::map<size_t, size_t> widths;
  std::map<size_t, size_t> code_sizes;
  for (const Row& row : rows) {
    if (row.cells.empty() || !is_record_code(row.cells[0])) continue;
    const auto [entry, is_new] = shapes.try_emplace(row.cells[0]);
    std::string& shape = entry->second;
    shape.resize(std::max(shape.size(), row.cells.size()), '-');
    for (size_t i = 1; i < std::min<size_t>(row.cells.size(), 20); ++i) {
      if (row.cells[i].empty() || is_null_spelling(row.cells[i])) continue;
      const char kind = looks_of(row.cells[i]).is_typed() ? '9' : 'a';
      shape[i] = shape[i] == '-' || shape[i] == kind ? kind : '?';
    }
    if (is_new && is_digit(row.cells[0][0])) ++code_sizes[row.cells[0].size()];
    if (shapes.size() > kMostTypes) return false;
  }
  for (const auto& [code, shape] : shapes) ++widths[shape.size()];
  const bool recur = 3 * shapes.size() <= 2 * rows.size();
  if (shapes.size() < 2 || code_sizes.size() > 1) return false;
  if (widths.size() > 1) return recur || (2 * widths.size() > shapes.size() && !code_sizes.contains(1));
  const std::string& first = shapes.begin()->second;
  return recur && std::ranges::any_of(shapes, [&](const auto& other) {
           return !std::ranges::equal(first, other.second, [](char a, char b) {
             return !(a == '9' && b == 'a') && !(a == 'a' && b == '9');
           });
         });
}

bool is_header_row(std::span<const Row> rows, size_t width) {
  const Row& first = rows[0];
  if (first.cells.empty()) return false;
  const std::string& tag = first.cells[0];
  const auto repeats_tag = [&](const Row& row) { return !row.cells.empty() && row.cells[0] == tag; };
  if (std::ranges::any_of(rows.subspan(1), repeats_tag)) return false;
  const bool is_odd = first.cells.size() != width || 2 * first.filled() <= width;
  // Otherwise H could be someone's initial.
  const bool is_foreign =
      !is_digit(tag[0]) && !rows[1].cells.empty() && looks_of(rows[1].cells[0]).is_typed();
  return is_sure_tag(tag, Section::kHeader) || (is_tag(tag, Section::kHeader) && (is_odd || is_foreign));
}

bool agrees_with(const Row& row, const std::vector<ColumnSpec>& listed) {
  return std::ranges::equal(row.cells, listed, equal_ignoring_case, {}, &ColumnSpec::name);
}

void outline_delimited(const Sample& sample, Outline& outline) {
  guess_dialect(sample, outline.keys);
  const std::vector<Row> rows = sample.probe(outline.keys).rows;
  if (rows.empty()) return;
  const bool is_listed = !outline.columns.empty();
  outline.width = is_listed ? outline.columns.size() : usual_width(rows);

  std::optional<size_t> names;
  if (!is_listed) names = find_names_row(rows, outline.width);
  for (size_t at = 0; is_listed && at < std::min<size_t>(rows.size(), 2); ++at) {
    if (agrees_with(rows[at], outline.columns)) names = at;
  }
  if (!names) refuse_undivided(sample, rows);
  if (names) {
    outline.has_names_row = true;
    outline.columns.clear();
    for (const std::string& name : rows[*names].cells) outline.columns.push_back({name});
    outline.width = outline.columns.size();
    outline.has_header = *names != 0 && rows[0].filled() != 0 && is_tag(rows[0].cells[0], Section::kHeader);
    outline.titles = *names - outline.has_header;
    outline.title_rows = find_title_rows(std::span(rows).subspan(*names + 1));
  } else if (!is_listed && codes_are_types(rows)) {
    outline.has_record_types = true;
  } else {
    outline.has_header = rows.size() > 1 && is_header_row(rows, outline.width);
    while (!outline.has_header && outline.titles + 1 < rows.size() &&
           is_caption(rows[outline.titles], outline.width))
      ++outline.titles;
  }
}

}  // namespace

Json fixed_columns(const std::vector<ColumnSpec>& columns) {
  Json list = Json::array();
  for (const ColumnSpec& column : columns) {
    Json& entry = list.add(Json::object());
    entry.add("name", Json::string(column.name));
    entry.add("width", Json::count(column.width));
  }
  return list;
}

Outline outline_file(const Sample& sample, const std::string& encoding,
                     const std::vector<ColumnSpec>& listed) {
  std::string_view start = without_bom(sample.head());
  start.remove_prefix(std::min(start.size(), start.find_first_not_of(" \t\r\n")));
  const bool is_fixed = !listed.empty() && listed[0].width != 0;
  if (!is_fixed || encoding.empty()) refuse_other_kinds(sample);

  Outline outline{.columns = listed, .width = listed.size()};
  if (!encoding.empty()) outline.keys.add("encoding", Json::string(encoding));
  if (is_fixed) {
    outline.type = Outline::Type::kFixed;
    outline.keys.add("type", Json::string("fixed"));
    size_t length = 0;
    for (const ColumnSpec& column : listed) length += column.width;
    if (sample.head().size() >= 2 * length && sample.head().find_first_of("\r\n") == std::string_view::npos &&
        sample.head().find("\xC2\x85") == std::string_view::npos) {
      outline.keys.add("record_length", Json::count(length));
    }
    outline.keys.add("columns", fixed_columns(listed));
  } else if (starts_like_json(start)) {
    if (!listed.empty()) throw Error(Status::kUsage, "JSON Lines names its own fields; leave out --fields");
    outline.type = Outline::Type::kJsonLines;
    outline.keys.add("type", Json::string("jsonl"));
    // A change feed marks a deleted row so.
    if (start.starts_with("null\n") || start.find("\nnull\n") != start.npos ||
        start.find("\nnull\r") != start.npos)
      outline.keys.add("nulls", Json::array()).add(Json::string("null"));
  } else {
    outline_delimited(sample, outline);
  }
  return outline;
}

std::vector<ColumnSpec> read_field_list(const std::string& path) {
  const std::string bytes = read_small_file(path, "field list", 1 << 20);
  Arena arena;
  std::vector<ColumnSpec> columns;
  for (const algorithms::ListLine& line :
       algorithms::list_lines(without_bom(ValueCodec::decode(bytes, arena)))) {
    const size_t comma = std::min(line.text.find(','), line.text.size());
    ColumnSpec& column =
        columns.emplace_back(ColumnSpec{std::string(trim_spaces(line.text.substr(0, comma)))});
    const std::string_view length = trim_spaces(line.text.substr(std::min(comma + 1, line.text.size())));
    const char* end = std::from_chars(length.data(), length.data() + length.size(), column.width).ptr;
    if (column.name.empty() || end != length.data() + length.size() ||
        (column.width == 0) != length.empty() || (column.width == 0) != (columns[0].width == 0)) {
      throw Error(Status::kUsage,
                  concat(printable(path), ", line ", line.number,
                         ": give every field as a name alone, or every field as name,length"));
    }
  }
  if (columns.empty()) throw Error(Status::kUsage, concat(printable(path), " lists no fields"));
  return columns;
}

}  // namespace maskfile::init
