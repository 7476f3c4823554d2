#include "values/date_pattern.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "values/date_scanner.h"
#include "values/epoch.h"

namespace maskfile {
namespace {

constexpr size_t kLongestDatePattern = 200;

struct PatternLetter {
  char letter;
  size_t most;  // in a row
};
constexpr auto kPatternLetters = std::to_array<PatternLetter>({{'y', 4},
                                                               {'M', 4},
                                                               {'d', 2},
                                                               {'D', 3},
                                                               {'E', 4},
                                                               {'H', 2},
                                                               {'k', 2},
                                                               {'h', 2},
                                                               {'K', 2},
                                                               {'m', 2},
                                                               {'s', 2},
                                                               {'S', 12},
                                                               {'a', 1},
                                                               {'X', 5},
                                                               {'x', 5},
                                                               {'Z', 5},
                                                               {'z', 3},
                                                               {'O', 4},
                                                               {'V', 2}});

[[noreturn]] void refuse_date_pattern(std::string_view why) {
  throw Error(Status::kUsage, concat("this date pattern cannot be used: ", why));
}

bool is_number_letter(char letter, size_t count) {
  return letter == 'M' ? count <= 2 : std::string_view("ydDHkhKmsS").find(letter) != std::string_view::npos;
}

// The literal in single quotes at `at`, which moves past it. Two quotes stand for one.
std::string take_pattern_literal(std::string_view pattern, size_t& at) {
  std::string literal;
  for (const size_t open = at++; at < pattern.size(); literal += pattern[at++]) {
    if (pattern[at] != '\'') continue;
    if (++at == open + 2) return "'";
    if (at == pattern.size() || pattern[at] != '\'') return literal;
  }
  refuse_date_pattern("a quote is never closed; write '' for a quote itself");
}

}  // namespace

DatePattern::DatePattern(std::string_view pattern) : epoch_ticks_(epoch_ticks_per_day(pattern)) {
  if (epoch_ticks_ != 0) return;
  if (pattern.starts_with("epoch")) {
    refuse_date_pattern("the counts since 1970 are epoch_days, epoch_seconds, epoch_millis and epoch_micros");
  }
  if (pattern.size() > kLongestDatePattern) {
    refuse_date_pattern(concat("it is longer than ", kLongestDatePattern, " bytes"));
  }
  std::vector<size_t> sections;
  bool may_join = false;
  for (size_t at = 0; at < pattern.size();) {
    const char c = pattern[at];
    if (c == '\'') {
      add_literal(take_pattern_literal(pattern, at), may_join);
    } else if (is_letter(c)) {
      const size_t end = std::min(pattern.find_first_not_of(c, at), pattern.size());
      add_letters(c, end - at);
      at = end;
    } else if (++at; c == '[') {
      sections.push_back(items_.size());
      items_.push_back({c});
    } else if (c == ']') {
      if (sections.empty()) refuse_date_pattern("a ] has no [; write ']' for the character itself");
      items_[sections.back()].count = items_.size() - sections.back() - 1;
      sections.pop_back();
    } else if (c == '%' && at < pattern.size() && is_letter(pattern[at])) {
      refuse_date_pattern("it uses strftime's codes; write Java's letters, such as dd/MM/yyyy");
    } else {
      add_literal({&c, 1}, may_join);
    }
    may_join = c != ']';
  }
  if (!sections.empty()) refuse_date_pattern("a [ is never closed; write '[' for the character itself");
  check_letters();
  note_neighbours();
}

void DatePattern::add_literal(std::string_view text, bool may_join) {
  // A day takes whichever suffix it has, so `d'th'` reads 1st too.
  if (may_join && items_.back().letter == 'd') {
    for (const std::string_view suffix : {"st", "nd", "rd", "th"}) {
      if (equal_ignoring_case(text.substr(0, 2), suffix)) text.remove_prefix(2);
    }
  }
  if (!may_join || items_.back().letter != 0) items_.emplace_back();
  items_.back().literal += text;
}

void DatePattern::add_letters(char letter, size_t count) {
  if (letter == 'u') letter = 'y';
  if (letter == 'L') letter = 'M';
  if (letter == 'Y') refuse_date_pattern("Y is the week-based year; write y for the year and d for the day");
  const auto* known = std::ranges::find(kPatternLetters, letter, &PatternLetter::letter);
  if (known == kPatternLetters.end()) {
    refuse_date_pattern(concat(letter, " is not a pattern letter; if it is text, write '", letter, "'"));
  }
  if (count > known->most)
    refuse_date_pattern(concat("write at most ", known->most, " of ", letter, " in a row"));
  items_.push_back({letter, letter == 'y' && count != 2 ? 4 : count});
}

void DatePattern::check_letters() const {
  const auto has = [this](char letter) { return std::ranges::count(items_, letter, &Item::letter) != 0; };
  const bool has_hour = has('H') || has('k') || has('h') || has('K');
  if (!has('y')) refuse_date_pattern("it has no year; write yyyy or yy");
  if (has('m') && !has_hour)
    refuse_date_pattern("m is the minute, and there is no hour; write M for the month");
  if (has('d') && !has('M')) refuse_date_pattern("it has a day but no month; write MM, MMM or MMMM");
  if (has('D') && has('M')) refuse_date_pattern("D is the day of the year; write d for the day of the month");
  if (has('[')) return;  // sections may be alternatives
  for (const char letter : std::string_view("yMdDEHkhKmsSa")) {
    if (std::ranges::count(items_, letter, &Item::letter) > 1) {
      refuse_date_pattern(concat(letter, " stands in two places; M is the month and m the minute"));
    }
  }
}

void DatePattern::note_neighbours() {
  size_t day_count = 0;
  size_t month_count = 0;
  Item* next = nullptr;
  for (size_t i = items_.size(); i-- != 0;) {
    Item& item = items_[i];
    if (item.letter == 'd') day_count = item.count;
    if (item.letter == 'M') month_count = item.count;
    if (item.letter == '[' && next != nullptr) {
      // The number after the bracket may be absent, so it reserves nothing.
      if (i != 0) items_[i - 1].crowded = true;
      next->crowded |= i != 0 && is_number_letter(items_[i - 1].letter, items_[i - 1].count);
    }
    const bool is_number = is_number_letter(item.letter, item.count);
    if (is_number && next != nullptr) {
      item.reserved = next->count + next->reserved;
      item.crowded = next->crowded = true;
    }
    next = is_number ? &item : nullptr;
  }
  infers_padding_ = day_count == month_count;
}

bool DatePattern::read(std::string_view text, SpelledDate& date, const CalendarWords* words) const {
  if (epoch_ticks_ != 0) return read_epoch(text, epoch_ticks_, date);
  DateScanner scanner(text, date, words);
  if (!scan(0, items_.size(), scanner) || !scanner.finish()) return false;
  if (infers_padding_) scanner.settle_padding();
  return true;
}

bool DatePattern::scan(size_t begin, size_t end, DateScanner& scanner) const {
  for (size_t i = begin; i < end; ++i) {
    const Item& item = items_[i];
    if (item.letter == '[') {
      scanner.attempt([&] { return scan(i + 1, i + 1 + item.count, scanner); });
      i += item.count;
    } else if (item.letter != 0) {
      if (!scan_letters(item, scanner)) return false;
    } else if (!scanner.take(item.literal) && !(item.literal == " " && scanner.space())) {
      return false;
    }
  }
  return true;
}

bool DatePattern::scan_letters(const Item& item, DateScanner& scanner) {
  using Unit = SpelledDate::Unit;
  using Form = SpelledDate::Form;
  // A number that touches another has the pattern's width, if that gives one. Elsewhere padding may be
  // absent.
  const auto number = [&](Unit unit, size_t most) {
    if (item.crowded && item.count > 1) return scanner.number(unit, item.count);
    const size_t digits = scanner.digits();
    const Form form = item.count == 1 ? Form::kUnpadded : Form::kZeroPadded;
    return digits > item.reserved && scanner.number(unit, std::min(digits - item.reserved, most), form);
  };
  const auto hour = [&](int midnight) {
    scanner.set_midnight_hour(midnight);
    return number(Unit::kHour, 2);
  };
  const Form name_form = item.count == 4 ? Form::kFullName : Form::kShortName;
  switch (item.letter) {
    case 'y':
      return scanner.number(Unit::kYear, item.count);
    case 'M':
      return item.count > 2 ? scanner.name(Unit::kMonth, name_form) : number(Unit::kMonth, 2);
    case 'd':
      if (!number(Unit::kDay, 2)) return false;
      scanner.ordinal();
      return true;
    case 'D':
      return item.count == 3 ? scanner.number(Unit::kDayOfYear, 3) : number(Unit::kDayOfYear, 3);
    case 'E':
      return scanner.name(Unit::kWeekday, name_form);
    case 'H':
    case 'K':
      return hour(0);
    case 'h':
      return hour(12);
    case 'k':
      return hour(24);
    case 'm':
      return number(Unit::kMinute, 2);
    case 's':
      return number(Unit::kSecond, 2);
    case 'S':
      return number(Unit::kFraction, 12);
    case 'a':
      return scanner.half_day();
    default:
      return scanner.zone() || scanner.offset();
  }
}

}  // namespace maskfile
