// Such a row is copied, and one of its cells is quoted in the draft. So it must prove itself, as a names row
// must.
#include "init/title_rows.h"

#include <algorithm>

#include "base/text.h"
#include "init/choose/proposal.h"
#include "init/values/looks.h"
#include "recognise/field_name.h"

namespace maskfile::init {
namespace {

// What Qualtrics and SurveyMonkey write in every export.
constexpr std::string_view kImportId = "{\"ImportId\":";
constexpr std::string_view kResponse = "Response";
constexpr std::string_view kOpenResponse = "Open-Ended Response";

bool is_above_typed_values(size_t column, std::span<const Row> below) {
  size_t filled = 0;
  size_t typed = 0;
  for (const Row& row : below.first(std::min<size_t>(below.size(), 30))) {
    if (column >= row.cells.size() || row.cells[column].empty() || row.cells[column].starts_with(kImportId))
      continue;
    ++filled;
    typed += looks_of(row.cells[column]).is_typed();
  }
  return filled != 0 && 10 * typed >= 9 * filled;
}

// A condition that only this row meets; empty if it may be a record.
std::string condition_for(const Row& row, std::span<const Row> below) {
  if (row.cells.empty() || below.empty()) return "";
  if (row.cells[0].starts_with(kImportId)) return concat("$1 starts with ", text_constant(kImportId));
  if (std::ranges::any_of(
          row.cells, [](const std::string& cell) { return looks_of(cell).is_typed() && cell.size() > 4; }))
    return "";
  std::vector<std::string> tests;
  for (size_t i = 0; i < row.cells.size(); ++i) {
    const std::string& cell = row.cells[i];
    if ((cell == kResponse || cell == kOpenResponse) && row.cells[0].empty() &&
        is_above_typed_values(0, below))
      return concat("$1 is null and $", i + 1, " = ", text_constant(cell));
    if (tests.size() < 2 && kind_of_name(cell) != FieldKind::kUnknown && !looks_of(cell).is_listed_name() &&
        is_above_typed_values(i, below))
      tests.push_back(concat('$', i + 1, " = ", text_constant(cell)));
  }
  return tests.size() == 2 ? join(tests, " and ") : "";
}

}  // namespace

std::vector<TitleRow> find_title_rows(std::span<const Row> rows) {
  constexpr size_t kMostRows = 2;
  std::vector<TitleRow> titles;
  for (size_t at = 0; at < std::min(rows.size(), kMostRows); ++at) {
    std::string condition = condition_for(rows[at], rows.subspan(at + 1));
    if (condition.empty()) break;
    titles.push_back({std::move(condition), rows[at].cells});
  }
  return titles;
}

}  // namespace maskfile::init
