#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "values/date_spelling.h"

namespace maskfile {

class DateScanner;

// A date pattern in Java's letters, such as `dd/MM/yyyy HH:mm`, or a count such as `epoch_days`. Safe to
// share between threads.
class DatePattern {
 public:
  // Throws an Error that gives the cause and the fix.
  explicit DatePattern(std::string_view pattern);

  // `text` is at most SpelledDate::kLongestText bytes. Without `words` it is English.
  bool read(std::string_view text, SpelledDate& date, const CalendarWords* words) const;

 private:
  struct Item {
    char letter = 0;   // 0 for a literal, `[` for an optional section
    size_t count = 0;  // of the letter, or of the items in the section
    // Digits of the numbers that follow with nothing between, and whether any number touches this one.
    size_t reserved = 0;
    bool crowded = false;
    std::string literal;
  };

  void add_literal(std::string_view text, bool may_join);
  void add_letters(char letter, size_t count);
  void check_letters() const;
  void note_neighbours();
  bool scan(size_t begin, size_t end, DateScanner& scanner) const;
  static bool scan_letters(const Item& item, DateScanner& scanner);

  std::vector<Item> items_;
  int64_t epoch_ticks_ = 0;  // in a day; 0 for a pattern of letters
  bool infers_padding_ = true;
};

}  // namespace maskfile
