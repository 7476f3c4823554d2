#include "init/dialect_guess.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "init/tags.h"
#include "init/values/looks.h"

namespace maskfile::init {
namespace {

struct Attempt {
  Json keys;
  std::string delimiter;
  double regularity = 0;  // 1 if every record has the same shape
  double soundness = 0;   // the share of the records that could be read
  size_t width = 1;
  double evenness = 0;  // the share of the records that have that width
};

bool holds_text(std::string_view text, std::string_view part) {
  return text.find(part) != text.npos;
}

size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + part.size())) ++count;
  return count;
}

double share_of_rows(std::span<const Row> rows, const auto& holds) {
  return static_cast<double>(std::ranges::count_if(rows, holds)) /
         static_cast<double>(std::max<size_t>(rows.size(), 1));
}

Attempt attempt_dialect(const Sample& sample, Json keys, std::string_view delimiter) {
  const Sample::Probe probe = sample.probe(keys);
  const size_t width = usual_width(probe.rows);
  const double soundness = share_of_rows(probe.rows, [](const Row& row) { return !row.cells.empty(); });
  const double divided = share_of_rows(probe.rows, [](const Row& row) { return row.cells.size() > 1; });
  const double usual = share_of_rows(probe.rows, [&](const Row& row) { return row.cells.size() == width; });
  const double regularity = width == 1 ? 0 : (std::max(usual, coded_share(probe.rows)) + divided) / 2;
  const double penalty = probe.failed ? 0.5 : 1;
  return {std::move(keys), std::string(delimiter), regularity * penalty, soundness * penalty, width, usual};
}

// Other quoting must do better than the usual one, and none at all is the last resort.
Attempt attempt_delimiter(const Sample& sample, Json keys, std::string_view delimiter) {
  keys.add("delimiter", Json::string(delimiter));
  Attempt best = attempt_dialect(sample, keys, delimiter);
  const auto consider = [&](std::string_view key, Json value, bool wins_ties) {
    Json other = keys;
    other.add(key, std::move(value));
    Attempt attempt = attempt_dialect(sample, std::move(other), delimiter);
    const double gain = attempt.regularity + attempt.soundness - best.regularity - best.soundness;
    const bool is_more_even = key == "escape" && attempt.evenness > best.evenness;
    if (gain > 0 || (gain == 0 && (wins_ties || is_more_even))) best = std::move(attempt);
  };
  const std::string_view head = sample.head();
  if (holds_text(head, "\\\"") || holds_text(head, concat('\\', delimiter)) || holds_text(head, "\\\n"))
    consider("escape", Json::string("\\"), holds_text(head, concat(delimiter, "\\\\N")));  // Snowflake's null
  if (holds_text(head, concat(delimiter, '\'')) || holds_text(head, "\n'"))
    consider("quote", Json::string("'"),
             !holds_text(head, "\"") && holds_text(head, concat('\'', delimiter, '\'')));
  // A few flawed records among sound quoted ones are the file's fault, which no quoting would hide.
  if (best.soundness < 1 && (best.soundness < 0.5 || delimiter != ",")) consider("quote", Json(), false);
  return best;
}

// As in `1,5` and `Fenn, Ida`.
bool commas_look_like_data(std::string_view head) {
  for (size_t at = head.find(','); at != head.npos && at + 1 < head.size(); at = head.find(',', at + 1)) {
    if (head[at + 1] != ' ' && (at == 0 || !is_digit(head[at - 1]) || !is_digit(head[at + 1]))) return false;
  }
  return true;
}

bool is_better(const Attempt& attempt, const Attempt& best, std::string_view head) {
  if (attempt.regularity != best.regularity) return attempt.regularity > best.regularity;
  return attempt.width > best.width ||
         (attempt.width > 1 && best.delimiter == "," && commas_look_like_data(head));
}

// The delimiters worth trying. A longer one stands for its mark if the mark is hardly seen outside it.
std::vector<std::string> likely_delimiters(std::string_view head, std::string_view marks) {
  std::vector<std::string> found;
  for (const char mark : marks) {
    const auto count = static_cast<size_t>(std::ranges::count(head, mark));
    if (count == 0) continue;
    found.emplace_back(1, mark);
    for (const std::string_view longer : {"||", "|~|", "~|~", "^|^", "|^|", "~|", "|~", "::", "~~"}) {
      if (occurrences(head, longer) * std::ranges::count(longer, mark) * 20 <= count * 19) continue;
      found.back() = longer;
      break;
    }
    // Times of day hold single colons.
    if (found.back() == ":") found.pop_back();
  }
  return found;
}

// PostgreSQL and MySQL quote nothing, and write a backslash only to start one of a few escapes. Empty if the
// file is not of their making.
std::string_view database_dialect(std::string_view head, std::string_view delimiter) {
  if (delimiter.size() != 1 || head.starts_with('"') || holds_text(head, concat('"', delimiter, '"')))
    return "";
  bool has_letters = false;
  bool is_mysql = false;
  for (size_t at = head.find('\\'); at != head.npos && at + 1 < head.size(); at = head.find('\\', at + 2)) {
    const char next = head[at + 1];
    if (next == '.' && at != 0 && head[at - 1] == '\n') continue;  // the end of COPY's data
    if (next != delimiter[0] && !holds_text("Nnrtbfv0Z\\\t\n", {&next, 1})) return "";
    is_mysql = is_mysql || holds_text("0Z\t\n", {&next, 1});
    has_letters = has_letters || holds_text("Nnrt", {&next, 1});
  }
  // With other delimiters, quotes are usual, and only a null shows that a database wrote the file.
  const bool is_plausible = delimiter == "\t"
                                ? has_letters || is_mysql
                                : holds_text(head, concat(delimiter, "\\N")) && !holds_text(head, "\"");
  return !is_plausible ? "" : is_mysql ? "mysql" : "postgres";
}

// As R's write.table leaves them. An address or a sentence has spaces too, but no quoted words, and no date
// or email address as the same word of every line.
bool spaces_part_fields(const Sample& sample, const Attempt& attempt) {
  if (attempt.evenness < 0.9 || attempt.width < 3 || holds_text(sample.head(), "  ")) return false;
  const std::vector<Row> rows = sample.probe(attempt.keys).rows;
  if (rows.size() < 3 || rows[1].cells.empty() || looks_of(join(rows[1].cells, " ")).has(Look::kDate) ||
      looks_of(join(rows[1].cells, " ")).has(Look::kProse))
    return false;
  for (size_t i = 0; i < attempt.width; ++i) {
    const auto is_telling = [i](const Row& row) {
      const Looks looks = i < row.cells.size() ? looks_of(row.cells[i]) : Looks();
      return looks.has(Look::kDate) || looks.has(Look::kEmail);
    };
    if (share_of_rows(std::span(rows).subspan(1), is_telling) >= 0.9) return true;
  }
  return sample.head().starts_with('"') && holds_text(sample.head(), "\" \"");
}

void guess_comment(const Sample& sample, Json& keys) {
  const std::vector<Row> rows = sample.probe(keys).rows;
  const size_t width = usual_width(rows);
  const auto is_hashed = [](const Row& row) { return !row.cells.empty() && row.cells[0].starts_with('#'); };
  // Those at the top are hidden like any title.
  const auto body = std::ranges::find_if_not(rows, is_hashed);
  if (std::none_of(body, rows.end(), is_hashed)) return;
  if (std::ranges::none_of(rows, [&](const Row& row) { return is_hashed(row) && row.cells.size() == width; }))
    keys.add("comment", Json::string("#"));
}

}  // namespace

size_t usual_width(std::span<const Row> rows) {
  std::map<size_t, size_t> counts;
  for (const Row& row : rows) ++counts[row.cells.size()];
  size_t usual = 1;
  for (const auto& [width, count] : counts) {
    if (width > 1 && (usual == 1 || count >= counts[usual])) usual = width;
  }
  return usual;
}

double coded_share(std::span<const Row> rows) {
  return share_of_rows(rows,
                       [](const Row& row) { return row.cells.size() > 1 && is_record_code(row.cells[0]); });
}

void guess_dialect(const Sample& sample, Json& keys) {
  const std::string_view head = without_bom(sample.head());
  const std::string_view announced = head.substr(head.starts_with('"') ? 1 : 0, 5);
  const bool is_announced = announced.size() == 5 && equal_ignoring_case(announced.substr(0, 4), "sep=") &&
                            !is_alphanumeric(announced[4]) && !holds_text("\"\r\n", announced.substr(4));

  Attempt best = attempt_delimiter(sample, keys, is_announced ? announced.substr(4) : ",");
  // Hive parts fields with the byte 1, and what is in them with 2 and 3.
  std::string usual = ";\t|\x01";
  for (char control = 2; control < ' ' && !holds_text(head, "\x01"); ++control) {
    if (!holds_text("\t\n\r", {&control, 1})) usual += control;
  }
  for (const std::string_view marks : {std::string_view(usual), std::string_view("~^:")}) {
    const bool is_rare = marks[0] == '~';
    if (is_announced || (is_rare && best.regularity >= 0.5)) break;
    for (const std::string& delimiter : likely_delimiters(head, marks)) {
      Attempt attempt = attempt_delimiter(sample, keys, delimiter);
      if (attempt.regularity >= (is_rare ? 0.75 : 0.3) && is_better(attempt, best, head))
        best = std::move(attempt);
    }
  }
  if (best.width == 1 && !is_announced) {
    Attempt attempt = attempt_delimiter(sample, keys, " ");
    if (spaces_part_fields(sample, attempt)) best = std::move(attempt);
  }
  if (const std::string_view dialect = database_dialect(head, best.width > 1 ? best.delimiter : "\t");
      !dialect.empty()) {
    keys.add("dialect", Json::string(dialect));
    if (best.width > 1 && best.delimiter != "\t") keys.add("delimiter", Json::string(best.delimiter));
    return;
  }
  keys = std::move(best.keys);
  // Once the escape is read, it could no longer be told from the letter.
  if (keys.find("escape") != nullptr && holds_text(head, "\\N"))
    keys.add("nulls", Json::array())
        .add(Json::string(holds_text(head, "\\\\N") ? "\\\\N" : "\\N"));  // the first is Snowflake's
  if (holds_text(head, "\n#")) guess_comment(sample, keys);
}

}  // namespace maskfile::init
