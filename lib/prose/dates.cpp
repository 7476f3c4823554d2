// Dates: `12/03/2021`, `3rd of March 2021`, `junio de 2007`, a year alone, and a month or weekday alone.
#include "prose/number_groups.h"
#include "prose/passage.h"

namespace maskfile::prose {
namespace {

bool is_written_in_digits(const NumberGroups& number) {
  const char mark = number.marks[0];
  if (number.count == 1) return number.is_year(0) && number.letters <= 1 && number.digits == 4;
  if (mark != '/' && mark != '-' && mark != '.') return false;
  if (number.count == 2) {
    if (number.letters != 0) return false;
    if (number.is_year(0)) return mark != '.' && (number.is_year(1) || number.sizes[1] == 2);
    if (number.is_year(1)) return number.is_day(0);
    // A day and a month, but not a half.
    return mark == '/' && number.is_day(0) && number.is_day(1) && number.digits > 2;
  }
  if (number.marks[1] != mark || !number.is_day(1)) return false;
  if (number.is_year(0)) return true;  // with any time of day
  return number.count == 3 && number.is_day(0) && (number.sizes[2] == 2 || number.sizes[2] == 4);
}

bool joins_date(const Token& token) {
  return token.gap != Gap::kLine && token.gap != Gap::kOther && token.gap != Gap::kColon;
}

// A day such as `3rd` or `14-15`, or a year of two or four digits.
bool is_day_or_year(const Passage& passage, size_t i) {
  if (passage[i].is_taken || !passage[i].is_number()) return false;
  const NumberGroups number(passage.text_of(i));
  if (number.count == 2)
    return number.is_day(0) && number.marks[0] != ':' && (number.is_day(1) || number.is_year(1));
  return number.count == 1 && number.letters <= 2 && (number.digits <= 2 || number.is_year(0));
}

// The number next to token `i` on one side, past any word such as `of`; `i` itself if there is none.
size_t number_beside(const Passage& passage, size_t i, bool after) {
  size_t at = i;
  for (int words = 0; words < 3; ++words) {
    if (!joins_date(passage[after ? at + 1 : at])) break;
    at = after ? at + 1 : at - 1;
    if (is_day_or_year(passage, at)) return at;
    if (passage[at].is_taken || !passage[at].is(kInsideDate)) break;
  }
  return i;
}

// With a time of day straight after it, which can single a record out as well as the day can.
void take_with_time(Passage& passage, size_t first, size_t last) {
  const Token& next = passage[last + 1];
  const bool has_time = !next.is_taken && next.is_number() && next.gap == Gap::kSpace &&
                        NumberGroups(passage.text_of(last + 1)).marks[0] == ':';
  passage.take(first, has_time ? last + 1 : last, Kind::kDate);
}

void take_around_month(Passage& passage, size_t month) {
  const Token& token = passage[month];
  const size_t first = number_beside(passage, month, false);
  size_t last = number_beside(passage, month, true);
  if (last != month && first == month && passage[last].size() <= 5) last = number_beside(passage, last, true);
  if (first != last) {
    const bool is_also_word =
        token.is(kNeverName) || (!token.is(kMonth) && first + 1 != month);  // `may`, `mar`
    if (!is_also_word || token.has_capital() || last != month) take_with_time(passage, first, last);
    return;
  }
  const bool may_be_name = token.is(kListedGivenName) && token.has_capital() &&
                           passage[month + 1].has_capital() && passage[month + 1].gap == Gap::kSpace;
  if (token.is(kMonth) && !may_be_name &&
      (!token.is(kNeverName) || (token.has_capital() && !token.opens_sentence))) {
    passage.take(month, month, Kind::kDate);
  }
}

// As in `1984-Mar-15`, which the month takes whole.
bool is_year_of_later_month(const Passage& passage, size_t i) {
  return passage[i + 1].is(kMonth | kShortMonth) && passage[i + 1].gap == Gap::kHyphen;
}

}  // namespace

void take_date(Passage& passage, size_t i) {
  const Token& token = passage[i];
  if (token.is(kMonth | kShortMonth)) {
    take_around_month(passage, i);
  } else if (token.is(kWeekday)) {
    if (!token.is(kNeverName) && !(token.is(kListedGivenName) && token.has_capital()))
      passage.take(i, i, Kind::kDate);
  } else if (token.is_number() && token.size() >= 4 &&
             is_written_in_digits(NumberGroups(passage.text_of(i))) && !is_quantity(passage, i) &&
             !is_year_of_later_month(passage, i)) {
    const bool is_in_longer_number =
        token.size() == 4 &&
        ((passage[i + 1].is_number() && passage[i + 1].gap == Gap::kSpace) ||
         (passage[i - 1].is_number() && token.gap == Gap::kSpace && !passage[i - 1].is_taken));
    if (!is_in_longer_number) take_with_time(passage, i, i);
  }
}

}  // namespace maskfile::prose
