#include "init/tags.h"

#include <algorithm>

#include "base/text.h"
#include "init/values/looks.h"
#include "recognise/field_name.h"

namespace maskfile::init {
namespace {

bool is_among_capitals(std::string_view value, std::string_view list) {
  constexpr size_t kLongestTag = 10;
  if (value.size() > kLongestTag) return false;
  std::string capitals(value);
  std::ranges::transform(capitals, capitals.begin(), to_upper);
  return is_among(capitals, list);
}

}  // namespace

bool is_record_code(std::string_view value) {
  const bool is_short = !value.empty() && value.size() <= 4 &&
                        std::ranges::all_of(value, [](char c) { return is_upper(c) || is_digit(c); });
  if (is_short) return value.size() < 3 || is_digit(value[0]) || !looks_of(value).is_listed_name();
  // A form and its line, such as SA11AI in a filing with the FEC.
  const bool is_form =
      value.size() > 4 && value.size() <= 8 && is_upper(value[0]) && is_upper(value[1]) &&
      std::ranges::all_of(value, [](char c) { return is_upper(c) || is_digit(c) || c == '/'; }) &&
      std::ranges::count_if(value, is_digit) == 2;
  return is_form || is_sure_tag(value, Section::kHeader) || is_sure_tag(value, Section::kTrailer) ||
         is_among_capitals(value,
                           "DETAIL DATA RECORD BATCH CUSTOMER ACCOUNT PAYMENT ADDRESS ORDER ITEM LINE");
}

bool is_sure_tag(std::string_view value, Section section) {
  return is_among_capitals(value, section == Section::kHeader
                                      ? "HDR HEADER FHDR FHD BOF"
                                      : "TRL TRLR TLR TRAILER FOOTER FTR EOF END TOTAL TOTALS");
}

bool is_tag(std::string_view value, Section section) {
  return is_sure_tag(value, section) ||
         is_among(value, section == Section::kHeader ? "H HD HEAD FH 0 00 000 01 100"
                                                     : "T TR FOOT SUM COUNT FT F Z ZZ 9 99 999 900");
}

std::string_view leading_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_letter) - text.begin());
}

bool is_row_count(std::string_view text) {
  const size_t end = text.find_first_not_of("0123456789", 1);
  if (!text.starts_with('(') || end == 1 || end == text.npos) return false;
  const std::string_view rest = text.substr(end);
  return rest == " row)" || rest == " rows)" || rest == " row affected)" || rest == " rows affected)";
}

bool is_caption(const Row& row, size_t width) {
  return width > 1 && row.filled() == 1 && (row.cells.size() == 1 || width > 2) &&
         (row.cells[0].find(' ') != std::string::npos || looks_of(row.cells[0]).has(Look::kSignsOnly));
}

}  // namespace maskfile::init
