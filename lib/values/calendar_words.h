#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"

namespace maskfile {

// The words of dates in a language other than English. Safe to share between threads.
struct CalendarWords {
  struct Word {
    Word(std::string_view text, int its_number, bool its_is_full);

    // Appends it in the case of `model`: capitals, small letters, or a capital first.
    void append_like(std::string_view model, Buffer& out) const;

    std::string lower, upper, capitalised;
    int number;  // of a month or weekday, from 1
    bool is_full;
  };
  using Words = std::vector<Word>;

  // The longest that `text` starts with, in any case, if no letter follows it. Of a name that is both full
  // and short, as `Mai`, the one asked for. Null if there is none.
  static const Word* find(const Words& words, std::string_view text, bool prefer_full = true);
  // The first spelling of that form; the full one if there is no short one.
  static const Word& usual(const Words& words, int number, bool is_full);

  // Each has all its numbers in full, and those come first.
  Words months;
  Words weekdays;
  Words first_day_marks;  // `er` in `1er mars`
  Words fillers;          // `de` in `3 de mayo`
};

}  // namespace maskfile
