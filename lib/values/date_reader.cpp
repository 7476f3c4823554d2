#include "values/date_reader.h"

#include "base/text.h"
#include "values/date_scanner.h"

namespace maskfile {
namespace {

constexpr Fault kNoKnownDate{"not a date in a spelling that can mean only one thing",
                             "give the rule a \"format\", such as \"dd/MM/yyyy\", or an \"on_invalid\" rule"};
constexpr Fault kDayOrMonthFirst{"the day or the month could come first",
                                 "give the rule a \"format\", such as \"dd/MM/yyyy\" or \"MM/dd/yyyy\""};
constexpr Fault kTwoDigitYear{"the year seems to have two digits",
                              "give the rule a \"format\", such as \"dd-MMM-yy\" or \"dd.MM.yy\""};
constexpr Fault kNoSuchDate{"there is no such date or time",
                            "correct the value, or give the rule a \"format\" if its parts are in another "
                            "order, or an \"on_invalid\" rule"};
constexpr Fault kNotInDateFormat{
    "not a date that exists and fits \"format\"",
    "add its spelling to \"format\", which may be a list, or give an \"on_invalid\" rule"};

// The grammar of the spellings that need no pattern. A method that returns false may leave the scanner
// anywhere.
class PlainDateGrammar {
 public:
  using Unit = SpelledDate::Unit;
  using Form = SpelledDate::Form;

  explicit PlainDateGrammar(DateScanner& scanner) : in_(scanner) {}

  // Why any() failed.
  const Fault& fault() const { return *fault_; }

  bool iso() { return iso_date() && tail(); }

  bool any() {
    if (in_.attempt([this] { return iso_date(); })) return tail();
    const size_t before_weekday = in_.rest().size();
    if (in_.name(Unit::kWeekday, Form::kFullName)) {
      // `Thu, 15 May` is spelled in short names throughout.
      short_names_ = before_weekday - in_.rest().size() <= 3;
      if (!gap()) return false;
    }
    in_.filler();
    const size_t digits = in_.digits();
    return (digits == 0 ? month_first() : digits == 4 ? year_first() : day_first()) && tail();
  }

 private:
  bool iso_date() {
    if (in_.iso_date()) return true;
    const size_t digits = in_.digits();
    if (digits == 8 || digits == 12 || digits == 14 || digits == 17) {
      // HL7 and many databases let the time follow at once.
      return in_.number(Unit::kYear, 4) && in_.number(Unit::kMonth, 2) && in_.number(Unit::kDay, 2) &&
             (digits == 8 || compact_time());
    }
    return digits == 4 && (in_.iso_week_date() || (in_.number(Unit::kYear, 4) && in_.take('-') &&
                                                   in_.digits() == 3 && in_.number(Unit::kDayOfYear, 3)));
  }

  // `1984/03/15`, `1984-Mar-15`.
  bool year_first() {
    in_.number(Unit::kYear, 4);
    const char separator = in_.next();
    if (!in_.take_one_of("-/. ")) return false;
    const bool month = month_name(separator == ' ') ||
                       (separator != ' ' && in_.short_number(Unit::kMonth, Form::kZeroPadded));
    return month && in_.take(separator) && in_.short_number(Unit::kDay, day_form(separator == ' '));
  }

  // `15.03.1984`, `15-Mar-1984`, `15MAR1984`, `15th of March, 1984`.
  bool day_first() {
    const std::string_view after = in_.rest().substr(in_.digits());
    const bool in_prose = after.starts_with(' ') || after.starts_with(". ") || after.find(' ') == 2;
    // `15 Mar 1984` is a machine's spelling, as in mail and HTTP, where days have two digits.
    const bool abbreviated = in_.is_english() && after.starts_with(' ') && after.find(' ', 1) == 4 &&
                             (short_names_ || !equal_ignoring_case(after.substr(1, 3), "may"));
    if (!in_.short_number(Unit::kDay, day_form(in_prose && !abbreviated))) return false;
    if (after.size() > 1 && is_digit(after[1])) {
      if (after[0] != '.') {
        fault_ = &kDayOrMonthFirst;
        return false;
      }
      return in_.take('.') && in_.short_number(Unit::kMonth, Form::kZeroPadded) && in_.take('.') && year();
    }
    if (in_.ordinal()) in_.take(" of");
    gap();
    in_.filler();
    if (!month_name(in_prose)) return false;
    gap();
    in_.filler();
    return year();
  }

  // `March 15, 1984`, `Mar-15-1984`, `Mar  5 08:30:00 UTC 1984`.
  bool month_first() {
    if (!month_name(in_.rest().substr(0, 4).ends_with(' '))) return false;
    const bool in_prose = in_.next() == ' ' || in_.rest().starts_with(". ");
    if (!gap()) return false;
    if (!in_.spaced_number(Unit::kDay) && !in_.short_number(Unit::kDay, day_form(in_prose))) return false;
    in_.ordinal();
    if (!gap()) return false;
    if (has_colon_third() && !(clock_time() && zone() && in_.take(' '))) return false;
    return year();
  }

  bool month_name(bool in_prose) {
    return in_.name(Unit::kMonth, in_prose && !short_names_ ? Form::kFullName : Form::kShortName);
  }
  static Form day_form(bool in_prose) { return in_prose ? Form::kUnpadded : Form::kZeroPadded; }

  bool year() {
    if (in_.digits() == 2) fault_ = &kTwoDigitYear;
    return in_.digits() == 4 && in_.number(Unit::kYear, 4);
  }

  // What separates a name from its neighbour.
  bool gap() {
    if (in_.take_one_of("-/")) return true;
    const bool point = in_.take('.');
    const bool comma = in_.take(',');
    return in_.take(' ') || point || comma;
  }

  // Any time of day and zone.
  bool tail() {
    if (in_.at_end()) return true;
    if (in_.take_one_of("Tt")) return (has_colon_third() ? clock_time() : compact_time()) && zone();
    const bool space_and_digit = in_.next() == ' ' && in_.rest().size() > 1 && is_digit(in_.rest()[1]);
    if (!space_and_digit && in_.attempt([this] { return zone() && in_.at_end(); })) return true;
    if (!in_.take(" at ") && !in_.take(", ") && !in_.take_one_of(" :-_")) return false;
    in_.filler();
    if (!(in_.digits() > 2 ? compact_time() : clock_time())) return false;
    in_.attempt([this] { return in_.take(' ') && in_.filler(); });
    return zone();
  }

  bool has_colon_third() const { return in_.rest().size() > 2 && in_.rest()[2] == ':'; }

  // `083000.25`
  bool compact_time() {
    if (!in_.number(Unit::kHour, 2)) return false;
    if (in_.number(Unit::kMinute, 2) && in_.number(Unit::kSecond, 2)) in_.number(Unit::kFraction, 3);
    fraction(".,");
    return true;
  }

  // `08:30:00.25`, `8:30 PM`, `08.30.00.000000`
  bool clock_time() {
    if (!in_.spaced_number(Unit::kHour) && !in_.short_number(Unit::kHour, Form::kZeroPadded)) return false;
    const char separator = in_.next();
    if (in_.take_one_of(":.")) {
      if (!in_.number(Unit::kMinute, 2)) return false;
      if (in_.take(separator) && !in_.number(Unit::kSecond, 2)) return false;
      fraction(".,:");
    }
    if (in_.half_day() || in_.attempt([this] { return in_.space() && in_.half_day(); })) {
      if (in_.value(Unit::kHour) <= 12) in_.set_midnight_hour(12);
    }
    return true;
  }

  void fraction(std::string_view marks) {
    in_.attempt([&] {
      return in_.take_one_of(marks) && in_.digits() <= 12 && in_.number(Unit::kFraction, in_.digits());
    });
  }

  // Any of `+02:00`, ` UTC`, ` +0200 CEST`, `+02:00[Europe/Paris]`. There may be none, so it cannot fail.
  bool zone() {
    if (!in_.at_end() && !in_.offset()) in_.attempt([this] { return in_.take(' ') && in_.offset(); });
    if (in_.at_end() || in_.zone() || in_.attempt([this] { return in_.take(' ') && in_.zone(); }))
      return true;
    if (!in_.attempt([this] { return in_.take('[') && in_.zone() && in_.take(']'); })) {
      in_.attempt([this] { return in_.take(" (") && in_.zone() && in_.take(')'); });
    }
    return true;
  }

  DateScanner& in_;
  const Fault* fault_ = &kNoKnownDate;
  bool short_names_ = false;
};

}  // namespace

const Fault* DateReader::read_any(std::string_view text, SpelledDate& date,
                                  const CalendarWords* words) const {
  const bool too_long = text.size() > SpelledDate::kLongestText;
  if (!patterns_.empty()) {
    for (const DatePattern& pattern : patterns_) {
      if (!too_long && pattern.read(text, date, words)) return nullptr;
    }
    return &kNotInDateFormat;
  }
  if (too_long) return &kNoKnownDate;
  DateScanner scanner(text, date, words);
  PlainDateGrammar grammar(scanner);
  if (!grammar.any() || !scanner.at_end()) return &grammar.fault();
  if (!scanner.finish()) return &kNoSuchDate;
  scanner.settle_padding();
  return nullptr;
}

bool read_iso_date(std::string_view text, SpelledDate& date) {
  if (text.size() > SpelledDate::kLongestText) return false;
  DateScanner scanner(text, date);
  return PlainDateGrammar(scanner).iso() && scanner.finish();
}

}  // namespace maskfile
