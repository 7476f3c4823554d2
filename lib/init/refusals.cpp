#include "init/refusals.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "algorithms/choosing/list_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "init/values/looks.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

// Lines that are padded, or long and all of one length.
bool looks_fixed(std::string_view head) {
  constexpr size_t kLongestIdentifier = 45;
  const std::vector<algorithms::ListLine> lines = algorithms::list_lines(head);
  const size_t middle_size = lines.empty() ? 0 : utf8::length(lines[lines.size() / 2].text);
  size_t padded = 0;
  size_t alike = 0;
  for (const algorithms::ListLine& line : lines) {
    padded += line.text.find("  ") != std::string_view::npos;
    const size_t size = utf8::length(line.text);
    if (size < 20 || lines.size() == 1 || size != middle_size) continue;
    alike += size > kLongestIdentifier || !utf8::is_valid(line.text) || !looks_of(line.text).is_typed();
  }
  return 4 * padded > lines.size() || 4 * alike > 3 * lines.size();
}

// A control character that parts fields comes between printable ones, and few kinds of them are in one file.
bool looks_binary(std::string_view head) {
  std::array<size_t, 32> counts = {};
  size_t ebcdic = 0;
  for (const unsigned char c : head) {
    if (c < counts.size()) ++counts[c];
    ebcdic += c == 0x40 || c >= 0x80;
  }
  const size_t line_ends = std::exchange(counts['\n'], 0) + std::exchange(counts['\r'], 0);
  const size_t controls = std::accumulate(counts.begin(), counts.end(), size_t{0}) - counts['\t'];
  const auto kinds = std::ranges::count_if(counts, [](size_t count) { return count != 0; });
  // In UTF-16 a zero stands beside each letter; bcp writes one only for an empty field.
  size_t zeros_in_words = 0;
  for (size_t at = 1; at < head.size(); ++at)
    zeros_in_words += head[at - 1] == '\0' && is_alphanumeric(head[at]);
  const bool has_many = controls > 8 && 50 * controls > head.size();
  return (has_many && (kinds > 6 || 4 * zeros_in_words > head.size())) ||
         (2 * ebcdic > head.size() && line_ends == 0);
}

bool looks_like_sql(std::string_view head) {
  constexpr std::string_view kOpenings[] = {
      "insert into ", "insert ignore into ", "replace into ", "create table ", "insert [", "copy ",
      "update ",      "merge into "};
  constexpr std::string_view kSequels[] = {"values", "(", " from stdin", " set "};
  for (const algorithms::ListLine& line : algorithms::list_lines(head)) {
    const std::string text = plain_spelling(line.text.substr(0, 400));
    const auto opens = [&](std::string_view opening) { return text.starts_with(opening); };
    const auto follows = [&](std::string_view sequel) { return text.find(sequel) != text.npos; };
    // A line of a note may start so too, but seldom in a file that starts like a script.
    const bool ends_statement = line.text.ends_with(';') || line.text.ends_with('(') ||
                                line.text.ends_with(')') || line.text.ends_with("),") ||
                                text.ends_with("values");
    if (std::ranges::any_of(kOpenings, opens) && std::ranges::any_of(kSequels, follows) &&
        (ends_statement || line.text.size() > 400))
      return true;
    const bool is_data = !text.starts_with("--") && !text.starts_with("/*") && !text.starts_with('#') &&
                         !text.ends_with(';') && std::ranges::count(text, ',') > 1;
    if (is_data && line.number == 1) return false;
  }
  return false;
}

// The length of the key that `text` starts with, such as `first_name`.
size_t leading_key(std::string_view text) {
  if (text.empty() || !is_letter(text[0])) return 0;
  return std::ranges::find_if_not(
             text, [](char c) { return is_alphanumeric(c) || c == '_' || c == '.' || c == '-'; }) -
         text.begin();
}

// `name: Ida`, `- name: Ida`, `name = Ida` or `name=Ida born=1984`.
bool is_keyed_line(std::string_view line) {
  line = trim_spaces(line);
  if (line.starts_with("- ")) line.remove_prefix(2);
  const size_t key = leading_key(line);
  const std::string_view rest = line.substr(key);
  return key != 0 &&
         (rest == ":" || rest.starts_with(": ") || rest.starts_with('=') || rest.starts_with(" = "));
}

// `10.0.0.9 - ida [10/Oct/2023:13:55:36 +0000] "GET / HTTP/1.1"`.
bool is_web_log_line(std::string_view line) {
  return line.find("] \"") != line.npos && line.find(" HTTP/") != line.npos;
}

// Is the first line of that sort, and most others, with few delimiters among them?
bool has_lines_like(std::string_view head, bool (*is_like)(std::string_view)) {
  std::vector<algorithms::ListLine> lines = algorithms::list_lines(head);
  std::erase_if(lines, [](const algorithms::ListLine& line) {
    return line.text == "---" || line.text.starts_with('#') ||
           (line.text.starts_with('[') && line.text.ends_with(']'));
  });
  const auto alike = std::ranges::count_if(lines, is_like, &algorithms::ListLine::text);
  const auto divided = std::ranges::count_if(lines, [](const algorithms::ListLine& line) {
    const std::string_view unquoted = line.text.substr(0, line.text.find('"'));
    return std::ranges::any_of(unquoted,
                               [](unsigned char c) { return c < ' ' || c == ',' || c == ';' || c == '|'; });
  });
  return lines.size() > 1 && is_like(lines[0].text) && 2 * alike > std::ssize(lines) &&
         2 * divided < std::ssize(lines);
}

}  // namespace

void refuse(const Sample& sample, std::string_view message) {
  throw Error(Status::kData, concat(printable(sample.name()), ": ", message));
}

void refuse_other_kinds(const Sample& sample) {
  std::string_view start = without_bom(sample.head());
  start.remove_prefix(std::min(start.size(), start.find_first_not_of(" \t\r\n")));
  if (start.empty()) refuse(sample, "the file is empty, so there is nothing to draft from");
  if (looks_binary(sample.head())) {
    // Half of all random bytes are among EBCDIC's space, letters and digits.
    const size_t ebcdic =
        std::ranges::count_if(sample.head(), [](uint8_t c) { return c == 0x40 || c >= 0x80; });
    refuse(sample, concat("this is not text in UTF-8 or Windows-1252; ",
                          3 * ebcdic > 2 * sample.head().size()
                              ? "name its encoding, as with --encoding IBM037 for EBCDIC"
                              : "export it as text, or name its --encoding; binary records need --copybook"));
  }
  const std::string_view first_line = trim_spaces(start.substr(0, start.find_first_of("\r\n")));
  if (start.starts_with("<?xml") || start.starts_with("<!") ||
      (start[0] == '<' && first_line.ends_with('>') && start.find("</") != start.npos))
    refuse(sample, "this is XML or HTML; maskfile reads delimited, fixed-width and JSON Lines files");
  if (start.starts_with("BEGIN:VC") || start.starts_with("dn: "))
    refuse(
        sample,
        "this is vCard, iCalendar or LDIF, which has a line for each field; export it as CSV or JSON Lines");
  if (has_lines_like(start, is_keyed_line))
    refuse(sample,
           "its lines hold keys and values, as in YAML, INI or logfmt; export it as CSV or JSON Lines");
  if (has_lines_like(start, is_web_log_line))
    refuse(sample,
           "this is a web server's log, whose fields no delimiter divides; convert it to CSV or JSON Lines");
  if (looks_like_sql(start)) {
    refuse(sample,
           "these are SQL statements, whose values cannot be told apart safely; export each table as CSV, or "
           "use "
           "pg_dump's plain format without --inserts");
  }
}

void refuse_undivided(const Sample& sample, std::span<const Row> rows) {
  constexpr size_t kLongestLoneRecord = 400;
  const std::string_view head = without_bom(sample.head());
  const auto divided =
      static_cast<size_t>(std::ranges::count_if(rows, [](const Row& row) { return row.cells.size() > 1; }));
  const bool is_divided = 5 * divided >= 4 * rows.size();
  if (!is_divided && looks_fixed(head)) {
    refuse(
        sample,
        "no delimiter divides its lines, so it seems to have fixed widths, which cannot be guessed; list its "
        "fields in a file, as name,length on each line, and pass that with --fields FILE");
  }
  const bool has_prose = std::ranges::any_of(
      rows[0].cells, [](const std::string& cell) { return looks_of(cell).has(Look::kProse); });
  if (rows.size() == 1 &&
      (head.size() > kLongestLoneRecord || (!is_divided && (has_prose || head.size() > 100)))) {
    refuse(
        sample,
        "it is one long line, so its records cannot be told apart; if something other than a line break ends "
        "them, write a format file with \"terminator\" or \"record_length\"");
  }
}

}  // namespace maskfile::init
