// Taking a record for the names row would copy it unmasked and quote it in the draft, while the opposite
// mistake only masks some names. So a row must prove itself: by known names, or by differing from what stands
// beneath it.
#include "init/names_row_guess.h"

#include <algorithm>

#include "base/text.h"
#include "init/tags.h"
#include "init/values/looks.h"
#include "init/values/word_looks.h"
#include "recognise/field_name.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

struct Evidence {
  size_t cells = 0;
  size_t known = 0;       // names in the vocabulary
  size_t contrasts = 0;   // words above numbers, dates or identifiers
  size_t supporting = 0;  // either, or written in another style than the column
  size_t borne_out = 0;   // such as `Vorname` above people's names
  size_t like_data = 0;
  size_t people = 0;
};

// What a record says in place of a value.
bool stands_for_no_value(std::string_view cell) {
  std::string letters;
  for (const std::string& word : plain_words(cell)) letters += word;
  return is_null_spelling(cell) || is_word_of(WordClass::kNoValue, letters);
}

bool reads_as_person(std::string_view cell, const Looks& looks) {
  return looks.is_listed_name() ||
         (looks.has(Look::kCapitalised) && !looks.is_typed() && !looks.has(Look::kProse) &&
          looks_of(cell.substr(cell.rfind(' ') + 1)).has(Look::kLastName));
}

// As C008 and C009 do, or 担当者08 and 担当者09.
bool differ_only_in_digits(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return x == y || (is_digit(x) && is_digit(y)); });
}

void weigh_cell(std::string_view cell, size_t column, std::span<const Row> below, Evidence& evidence) {
  constexpr size_t kLongestName = 200;
  const Looks own = looks_of(cell);
  const auto style_of = [](const Looks& looks) {
    return std::pair(looks.has(Look::kLowerCase), looks.has(Look::kCapitalised));
  };
  size_t filled = 0;
  size_t typed = 0;
  size_t same_style = 0;
  size_t people = 0;
  size_t same_kind = 0;  // values may hold the words of names, as `Region North` does
  bool recurs = false;
  const FieldKind kind = kind_of_name(cell);
  for (const Row& row : below) {
    if (column >= row.cells.size() || row.cells[column].empty() || is_null_spelling(row.cells[column]))
      continue;
    const Looks looks = looks_of(row.cells[column]);
    ++filled;
    typed += looks.is_typed();
    same_style += !looks.is_typed() && style_of(looks) == style_of(own);
    people += reads_as_person(row.cells[column], looks);
    same_kind += kind != FieldKind::kUnknown && !looks.is_typed() && kind_of_name(row.cells[column]) == kind;
    recurs = recurs ||
             (cell.size() > 2 ? differ_only_in_digits(row.cells[column], cell) : row.cells[column] == cell);
  }
  const bool holds_number = std::ranges::count_if(cell, is_digit) > 4 || cell.find('@') != cell.npos;
  const bool is_data =
      own.is_typed() || stands_for_no_value(cell) || holds_number || cell.size() > kLongestName;
  const bool is_known =
      !is_data && !own.has(Look::kProse) && kind != FieldKind::kUnknown && 2 * same_kind <= filled;
  const bool contrasts = !is_data && filled != 0 && 10 * typed >= 6 * filled;
  ++evidence.cells;
  evidence.known += is_known && !recurs;
  evidence.contrasts += contrasts;
  // A short one, such as Favor or Meno, may be somebody's own.
  evidence.borne_out += is_known && !recurs && cell.size() > 5 && people != 0 && 3 * people >= filled &&
                        !own.is_listed_name() && is_person(kind) && !clues_of_name(cell).is_weak;
  evidence.supporting += !is_data && !recurs && (is_known || contrasts || (filled != 0 && same_style == 0));
  evidence.like_data += is_data || recurs;
  const bool is_above_people = own.has(Look::kCapitalised) && people != 0 && 3 * people >= filled;
  evidence.people +=
      (own.is_listed_name() || is_above_people) && !is_known && !contrasts && 2 * same_style >= filled;
}

Evidence weigh_row(std::span<const Row> rows, size_t at) {
  constexpr size_t kMostCompared = 30;
  constexpr size_t kMostCells = 200;
  std::vector<Row> below;
  for (const Row& row : rows.subspan(at + 1)) {
    if (below.size() == kMostCompared) break;
    const bool is_trailer = !row.cells.empty() && is_sure_tag(row.cells[0], Section::kTrailer);
    if (row.cells != rows[at].cells && !is_trailer) below.push_back(row);
  }
  Evidence evidence;
  for (size_t i = 0; i < std::min(rows[at].cells.size(), kMostCells); ++i) {
    if (!rows[at].cells[i].empty()) weigh_cell(rows[at].cells[i], i, below, evidence);
  }
  return evidence;
}

}  // namespace

std::optional<size_t> find_names_row(std::span<const Row> rows, size_t width) {
  constexpr size_t kMostTitles = 20;
  bool is_first = true;
  for (size_t at = 0; at < std::min(rows.size(), kMostTitles + 1); ++at) {
    const Row& row = rows[at];
    const bool is_thin = 2 * row.filled() < width || row.cells.size() < std::min<size_t>(width, 2) ||
                         row.filled() == 0 || is_caption(row, width);
    if (is_thin && row.filled() < 3) continue;
    const Evidence evidence = weigh_row(rows, at);
    // Some columns are named by a year, but then the others are beyond doubt.
    const bool is_known = evidence.known >= 2 + evidence.people && evidence.known >= 2 * evidence.like_data &&
                          2 * evidence.known >= evidence.cells;
    // A column may be called WARD or PAGE, among others that no record would have.
    const bool has_person =
        evidence.people != 0 && std::min(evidence.known, evidence.contrasts) < 3 * evidence.people;
    const bool is_apart =
        evidence.like_data == 0 && !has_person && (evidence.contrasts + evidence.known != 0) &&
        (2 * evidence.supporting > evidence.cells || evidence.contrasts >= 2 || evidence.borne_out != 0);
    const bool is_narrow = row.cells.size() + 1 < width && at + 1 < rows.size();
    const bool is_header =
        is_tag(row.cells[0], Section::kHeader) && kind_of_name(row.cells[0]) == FieldKind::kUnknown;
    if (is_narrow || is_header) continue;
    if (is_first ? is_known || is_apart : is_known && evidence.like_data == 0) return at;
    is_first = false;
  }
  return std::nullopt;
}

}  // namespace maskfile::init
