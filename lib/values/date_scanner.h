#pragma once

#include <array>
#include <string_view>

#include "values/date_spelling.h"

namespace maskfile {

// The steps that every way of reading a date is made of. Each takes one piece from the text and notes it in
// the SpelledDate, or returns false and takes nothing. Whatever is taken but not noted is later copied to the
// output, so no step takes words that it does not know.
class DateScanner {
 public:
  using Unit = SpelledDate::Unit;
  using Form = SpelledDate::Form;

  // `text` is at most SpelledDate::kLongestText bytes. Without `words` it is English.
  DateScanner(std::string_view text, SpelledDate& date, const CalendarWords* words = nullptr);

  bool is_english() const { return date_.words == nullptr; }

  std::string_view rest() const { return date_.text.substr(at_); }
  bool at_end() const { return at_ == date_.text.size(); }
  char next() const { return at_end() ? '\0' : date_.text[at_]; }
  // How many digits come next.
  size_t digits() const;
  bool has(Unit unit) const { return date_.has(unit); }
  int value(Unit unit) const { return values_[static_cast<size_t>(unit)]; }

  // Runs `steps`, and undoes them all if they return false.
  template <class Steps>
  bool attempt(Steps steps) {
    const size_t at = at_;
    const size_t part_count = date_.part_count;
    const unsigned units = date_.units;
    if (steps()) return true;
    at_ = at;
    date_.part_count = part_count;
    date_.units = units;
    return false;
  }

  bool take(char byte);
  bool take(std::string_view literal);  // in any case
  bool take_one_of(std::string_view bytes);
  bool space();  // or a no-break one, which Java and browsers put before PM

  // `yyyy-MM-dd` at the start of the text.
  bool iso_date();
  // `1984-W11-4` or `1984W114`.
  bool iso_week_date();
  // Exactly `size` digits. `form` holds unless they show whether they are padded.
  bool number(Unit unit, size_t size, Form form = Form::kZeroPadded);
  // One or two digits.
  bool short_number(Unit unit, Form form);
  // A space and one digit.
  bool spaced_number(Unit unit);
  // A month or weekday. `form` holds for May, which is both short and full.
  bool name(Unit unit, Form form);
  bool ordinal();
  // A word such as `de` in `3 de mayo`, and any space after it. English has none.
  bool filler();
  bool half_day();
  // `Z`, `+02`, `+0200` or `+02:00`.
  bool offset();
  // A known abbreviation, with any offset; or a name such as `Europe/Paris`.
  bool zone();
  void set_midnight_hour(int hour) { date_.midnight_hour = static_cast<uint8_t>(hour); }

  // True if the whole text was taken, and it is a date and time that exist.
  bool finish();
  // A day or month from 10 up does not show whether it is padded. Makes it follow the other, if that does.
  void settle_padding();

 private:
  bool note(Unit unit, Form form, size_t size, int value);
  bool time_exists() const;
  std::optional<Day> find_day() const;

  SpelledDate& date_;
  size_t at_ = 0;
  std::array<int, static_cast<size_t>(Unit::kCount)> values_{};
};

}  // namespace maskfile
