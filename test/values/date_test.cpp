#include "values/date.h"

#include <string>

#include "base/text.h"
#include "support/catch.h"
#include "values/date_reader.h"

namespace maskfile {
namespace {

struct Redating {
  std::string_view text;  // of 1984-03-15, unless it says otherwise
  std::string_view expected;
  std::string_view pattern;
  std::string_view date = "1984-03-15";
};

std::string iso_text_of(Day day) {
  std::string text(kIsoDateSize, ' ');
  format_iso_day(day, text.data());
  return text;
}

DateReader reader_of(std::string_view pattern) {
  DateReader reader;
  if (!pattern.empty()) reader.add_pattern(pattern);
  return reader;
}

// Each text is read, written back as it was, and written as Friday 2001-06-01.
void check_redatings(std::initializer_list<Redating> cases) {
  for (const auto& [text, expected, pattern, iso] : cases) {
    INFO(text << " as " << pattern);
    SpelledDate date;
    Buffer out;
    if (reader_of(pattern).read(text, date) == nullptr) {
      out.append(iso_text_of(date.day));
      for (const Day day : {date.day, to_day({2001, 6, 1}).value_or(0)}) {
        out.push_back('|');
        write_date(day, date, out);
      }
    }
    CHECK(std::string(out.view()) == concat(iso, '|', text, '|', expected));
  }
}

}  // namespace

TEST_CASE("the calendar agrees with counting the days one by one") {
  for (const int first_year : {1, 1896, 1996, 9992}) {
    Day day = to_day({first_year, 1, 1}).value_or(0);
    int wrong = 0;
    for (int year = first_year; year < first_year + 8; ++year) {
      const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
      int month = 0;
      int ordinal = 0;
      for (const int length : {31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}) {
        wrong += to_day({year, ++month, length + 1}).has_value();
        for (int date = 1; date <= length; ++date, ++day) {
          wrong += to_day({year, month, date}) != day || parse_iso_day(iso_text_of(day).data()) != day ||
                   day_of_year(day) != ++ordinal;
        }
      }
    }
    CHECK(wrong == 0);
  }
  CHECK(iso_text_of(kFirstDay) + iso_text_of(0) + iso_text_of(kLastDay) == "0001-01-011970-01-019999-12-31");
  CHECK(weekday_of(0) == 3);
}

TEST_CASE("spellings that mean one thing need no pattern") {
  check_redatings({{"1984-03-15", "2001-06-01"},
                   {"1984-03-15Z", "2001-06-01Z"},
                   {"1984-03-15-05:00", "2001-06-01-05:00"},
                   {"1984-03-15T08", "2001-06-01T08"},
                   {"1984-03-15T24:00:00Z", "2001-06-01T24:00:00Z"},
                   {"1984-03-15T23:59:60,123456789-0330", "2001-06-01T23:59:60,123456789-0330"},
                   {"1984-03-15T08:30+01:00[Europe/Paris]", "2001-06-01T08:30+01:00[Europe/Paris]"},
                   {"1984-03-15 08:30:00.250 +0200", "2001-06-01 08:30:00.250 +0200"},
                   {"1984-03-15 08:30:00 UTC", "2001-06-01 08:30:00 UTC"},
                   {"1984-03-15-08.30.00.000000", "2001-06-01-08.30.00.000000"},
                   {"19840315", "20010601"},
                   {"19840315T083000Z", "20010601T083000Z"},
                   {"198403150830", "200106010830"},
                   {"19840315083000.1234-0500", "20010601083000.1234-0500"},
                   {"1984-075", "2001-152"},
                   {"1984-W11-4", "2001-W22-5"},
                   {"2020W537", "2001W225", "", "2021-01-03"},
                   {"1984/03/15 8:30 PM", "2001/06/01 8:30 PM"},
                   {"1984/03/15 8:30\u202FPM", "2001/06/01 8:30\u202FPM"},
                   {"3/15/1984 8:30\u202FPM", "6/1/2001 8:30\u202FPM", "M/d/yyyy h:mm a"},
                   {"1984-03-15T08:30\u221205:00", "2001-06-01T08:30\u221205:00"},
                   {"1984/3/15", "2001/6/1"},
                   {"1984-Mar-15", "2001-Jun-01"},
                   {"15.03.1984", "01.06.2001"},
                   {"15.3.1984, 08:30", "1.6.2001, 08:30"},
                   {"15.12.1984", "01.06.2001", "", "1984-12-15"},
                   {"5.12.1984", "1.6.2001", "", "1984-12-05"},
                   {"15-Mar-1984", "01-Jun-2001"},
                   {"15MAR1984:08:30:00", "01JUN2001:08:30:00"},
                   {"15/Mar/1984:08:30:00 -0700", "01/Jun/2001:08:30:00 -0700"},
                   {"15 march 1984", "1 june 2001"},
                   {"15 Mar 1984", "01 Jun 2001"},
                   {"5 Mar 1984", "1 Jun 2001", "", "1984-03-05"},
                   {"15 May 1984", "1 June 2001", "", "1984-05-15"},
                   {"15TH OF MARCH, 1984", "1ST OF JUNE, 2001"},
                   {"March 15, 1984", "June 1, 2001"},
                   {"Sept. 22nd, 1984 at 8:30 a.m.", "Jun. 1st, 2001 at 8:30 a.m.", "", "1984-09-22"},
                   {"May 13th 1984", "June 1st 2001", "", "1984-05-13"},
                   {"15-May-1984", "01-Jun-2001", "", "1984-05-15"},
                   {"Tue, 15 May 1984 08:30:00 GMT", "Fri, 01 Jun 2001 08:30:00 GMT", "", "1984-05-15"},
                   {"THURSDAY 15 MARCH 1984", "FRIDAY 1 JUNE 2001"},
                   {"Mon Mar  5 08:30:00 EST 1984", "Fri Jun  1 08:30:00 EST 2001", "", "1984-03-05"},
                   {"Mar 15 1984  8:30AM", "Jun 1 2001  8:30AM"}});
}

TEST_CASE("patterns read Java's letters") {
  check_redatings(
      {{"15/03/1984 08:30", "01/06/2001 08:30", "dd/MM/yyyy HH:mm"},
       {"15/3/1984", "1/6/2001", "dd/MM/yyyy"},
       {"3/15/84 8:30:05 pm", "6/1/01 8:30:05 pm", "M/d/yy h:mm:ss a"},
       {"12/15/49", "6/1/01", "M/d/yy", "2049-12-15"},
       {"03/15/50", "06/01/01", "M/d/yy", "1950-03-15"},
       {"3151984", "6012001", "Mddyyyy"},
       {"840315", "010601", "uuMMdd"},
       {"84075", "01152", "yyDDD"},
       {"15-MAR-84", "01-JUN-01", "dd-MMM-yy"},
       {"Thursday the 15th, March '84", "Friday the 1st, June '01", "EEEE 'the' d'th', MMMM ''yy"},
       {"1984年3月15日", "2001年6月1日", "yyyy年M月d日"},
       {"1984-03-15T08:30:00.250+02:00", "2001-06-01T08:30:00.250+02:00", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"},
       {"15/03/1984", "01/06/2001", "dd/MM/yyyy[ HH:mm[:ss]]"},
       {"15/03/1984 08:30 CET", "01/06/2001 08:30 CET", "dd/MM/yyyy[ HH:mm[:ss]] z"},
       {"15.03.1984", "01.06.2001", "[yyyy-MM-dd][dd.MM.yyyy]"},
       {"03/1984", "06/2001", "MM/yyyy", "1984-03-01"}});
}

TEST_CASE("a text that is no date gets the cause") {
  for (const auto& [text, said, pattern, unused] :
       std::initializer_list<Redating>{{"03/04/1984", "could come first"},
                                       {"25-12-1984 08:30", "could come first"},
                                       {"15-Mar-84", "two digits"},
                                       {"15.03.84", "two digits"},
                                       {"1984-31-31", "no such"},
                                       {"1900-02-29", "no such"},
                                       {"0000-00-00", "no such"},
                                       {"15031984", "no such"},
                                       {"1983-366", "no such"},
                                       {"1984-03-15 25:00", "no such"},
                                       {"1984-03-15T24:01", "no such"},
                                       {"1984-03-15 08:60", "no such"},
                                       {"1984-W53-1", "one thing"},
                                       {"1984-03-15 Otto", "one thing"},
                                       {"1984-03-15 08:30 OTTO", "one thing"},
                                       {"1984-03-15 5550142", "one thing"},
                                       {"1984-03-15 1985-04-16", "one thing"},
                                       {"1984-03/15", "one thing"},
                                       {"1984-03", "one thing"},
                                       {"March 1984", "one thing"},
                                       {"448187400", "one thing"},
                                       {"", "one thing"},
                                       {"31/02/1984", "fits", "dd/MM/yyyy"},
                                       {"15/03/84", "fits", "dd/MM/yyyy"},
                                       {"15/03/1984", "fits", "dd/MM/yy"},
                                       {"1984315", "fits", "yyyyMMdd"},
                                       {"15/03/1984 13:00 PM", "fits", "dd/MM/yyyy hh:mm a"}}) {
    INFO(text);
    SpelledDate date;
    const Fault* fault = reader_of(pattern).read(text, date);
    const std::string message = fault == nullptr ? "" : concat(fault->cause, "; ", fault->fix);
    CHECK((message.find(said) != std::string::npos && message.find("format") != std::string::npos));
  }
}

TEST_CASE("a pattern that would misread is refused") {
  for (const auto& [pattern, said] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"YYYY-MM-dd", "week-based"},
           {"DD/MM/yyyy", "day of the year"},
           {"dd/mm/yyyy", "M for the month"},
           {"dd/MM/yyyy HH:MM", "two places"},
           {"dd/MM", "no year"},
           {"%d/%m/%Y", "strftime"},
           {"yyyy-MM-ddTHH", "'T'"},
           {"yyyy-MM-dd'T", "never closed"},
           {"yyyy[-MM", "never closed"},
           {"yyyy]", "has no ["},
           {"yyyy-MM-ddd", "at most 2"}}) {
    std::string message;
    try {
      reader_of(pattern);
    } catch (const Error& error) {
      message = error.what();
    }
    INFO(pattern << ": " << message);
    CHECK(message.find(said) != std::string::npos);
  }
}

}  // namespace maskfile
