#include "formats/jsonl/line.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "json/syntax.h"
#include "json/tokens.h"

namespace maskfile::jsonl {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// The first and the last byte that are not white space; 0 if there is none.
char first_mark(std::string_view text) {
  const size_t at = json::skip_space(text, 0);
  return at < text.size() ? text[at] : '\0';
}
char last_mark(std::string_view text) {
  while (!text.empty() && json::is_space(text.back())) text.remove_suffix(1);
  return text.empty() ? '\0' : text.back();
}

// Finds line ends in rising order, and searches no byte twice for the same kind.
class LineEnds {
 public:
  LineEnds(std::string_view bytes, size_t from, bool at_end)
      : bytes_(bytes), at_end_(at_end), lf_(bytes.find('\n', from)), cr_(bytes.find('\r', from)) {}

  // Where the line from `begin` ends: kNowhere if it does not, or if more bytes are needed to tell.
  size_t find(size_t begin) {
    if (lf_ < begin) lf_ = bytes_.find('\n', begin);
    if (cr_ < begin) cr_ = bytes_.find('\r', begin);
    if (cr_ >= lf_) return lf_;
    if (cr_ + 1 == lf_) return cr_;

    const bool in_object = first_mark(bytes_.substr(begin, cr_ - begin)) == '{';
    char before = '\0';
    for (size_t from = begin; cr_ < lf_ && cr_ + 1 != lf_; from = cr_, cr_ = bytes_.find('\r', cr_ + 1)) {
      const size_t after = bytes_.find_first_not_of(" \t", cr_ + 1);
      if (after == kNowhere) return at_end_ ? cr_ : kNowhere;
      if (const char last = last_mark(bytes_.substr(from, cr_ - from))) before = last;
      const bool goes_on = bytes_[after] == ',' || bytes_[after] == '}' || bytes_[after] == ']';
      const bool starts_anew = bytes_[after] == '{' && before != ':' && before != ',' && before != '[';
      if (!in_object || starts_anew || (before == '}' && !goes_on)) return cr_;
    }
    return std::min(cr_, lf_);
  }

 private:
  std::string_view bytes_;
  bool at_end_;
  size_t lf_;
  size_t cr_;
};

bool is_array_of_objects(std::string_view line) {
  if (first_mark(line) != '[') return false;
  const char second = first_mark(line.substr(line.find('[') + 1));
  return second == '{' || second == '\0';
}

// It stops where a pretty-printer would break the line.
bool is_start_of_object(std::string_view line) {
  const char last = last_mark(line);
  if (first_mark(line) != '{' || (last != '{' && last != '[' && last != ',')) return false;
  const auto error = json::find_syntax_error(line, json::kMaxDepth);
  return error && error->offset == line.size();
}

}  // namespace

void frame_json_lines(Chunk& chunk, const Framing& framing) {
  const std::string_view bytes = chunk.bytes.view(0, framing.end);
  size_t begin = chunk.framed_size();
  LineEnds ends(bytes, begin, framing.at_end);
  for (size_t count = 0; count < framing.most && begin < bytes.size(); ++count) {
    const size_t found = ends.find(begin);
    if (found == kNowhere && !framing.at_end) return;
    const size_t end = std::min(found, bytes.size());
    const size_t next = found == kNowhere ? end : end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1);
    chunk.records.push_back({.begin = static_cast<uint32_t>(begin),
                             .end = static_cast<uint32_t>(end),
                             .next = static_cast<uint32_t>(next),
                             .line = chunk.lines});
    chunk.lines += next != end ? 1 : 0;
    begin = next;
  }
}

bool is_tombstone(const FileSpec& spec, std::string_view line) {
  constexpr std::string_view kNull = "null";
  const size_t begin = line.find_first_not_of(" \t");
  return begin != line.npos && line.substr(begin).starts_with(kNull) &&
         line.find_first_not_of(" \t", begin + kNull.size()) == line.npos &&
         std::ranges::count(spec.nulls, kNull) != 0;
}

Problem bad_line_problem(std::string_view line) {
  if (std::optional<Problem> problem = whole_document_problem(line)) {
    problem->fatal = false;
    return *problem;
  }
  const auto error = json::find_syntax_error(line, json::kMaxDepth);
  if (!error || first_mark(line) != '{') {
    return {
        .cause = "the line is not a JSON object",
        .fix =
            R"(write one {...} on each line (jq -c does), or declare the line as a "header" or "trailer")"};
  }
  const size_t column = utf8::length(line.substr(0, error->offset)) + 1;
  const std::string limit =
      error->fault == &json::kTooDeep ? concat(" (over ", json::kMaxDepth, " levels)") : "";
  Problem problem{.cause = concat("not valid JSON at column ", column, ": ", error->fault->cause, limit),
                  .fix = std::string(error->fault->fix)};
  if (error->fault == &json::kNotUtf8) problem.fix = R"(name the file's "encoding", such as "windows-1252")";
  return problem;
}

std::optional<Problem> whole_document_problem(std::string_view first_line) {
  if (is_array_of_objects(first_line)) {
    return Problem{.cause = "a JSON array starts here, but JSON Lines has one object on each line",
                   .fix = "convert the file with: jq -c '.[]' IN",
                   .fatal = true};
  }
  if (is_start_of_object(first_line)) {
    return Problem{.cause = "the object does not end on its line: the JSON is pretty-printed, or cut off",
                   .fix = "put each object on one line with: jq -c . IN",
                   .fatal = true};
  }
  return std::nullopt;
}

}  // namespace maskfile::jsonl
