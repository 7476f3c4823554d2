#include "algorithms/dates/date_column.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

class DateTruncateMasker final : public Cloneable<DateTruncateMasker> {
 public:
  explicit DateTruncateMasker(Setup& setup)
      : dates_(setup),
        to_year_(setup.text("to") == "year"),
        time_(setup.flag("keep_time") ? TimeOfDay::kKept : TimeOfDay::kMidnight) {}

  void mask(const Batch& batch, Results& results) override {
    for (const uint32_t i : dates_.read(batch, results)) {
      const Day day = dates_.date(i).day;
      dates_.write(i, day + 1 - (to_year_ ? day_of_year(day) : to_civil(day).day), results, time_);
    }
  }

 private:
  DateColumn dates_;
  bool to_year_;
  TimeOfDay time_;
};

}  // namespace

Algorithm date_truncate_algorithm() {
  return {
      .name = "date_truncate",
      .summary = "The first day of the date's month or year, in the same spelling",
      .details =
          "A time of day becomes midnight, since it could single a record out, unless `keep_time` is "
          "set. An offset stays, and a weekday or ordinal suffix is corrected.\n\n"
          "Invalid: what is not a date in a known spelling or in `format`.",
      .construction =
          "The day becomes 1, and with `\"to\": \"year\"` the month becomes January. Hours, minutes, "
          "seconds and fractions become zeros, or 12 AM on a twelve-hour clock. No key is used.",
      .visible =
          "The year, the month unless `to` is `year`, and the offset. In a spelling that does not pad "
          "its numbers, the result may show whether the day or month had one digit.",
      .options = DateColumn::options({{.name = "to",
                                       .summary = "What is left of the date",
                                       .fallback = R"("month")",
                                       .choices = {"month", "year"}},
                                      {"keep_time", OptionType::kBoolean, "Keep the time of day", "false"}}),
      .example = {R"({"algorithm": "date_truncate", "to": "year"})", "1984-03-15T08:30:00Z",
                  "1984-01-01T00:00:00Z"},
      .marks = kUncuttable,
      .make = make_masker<DateTruncateMasker>,
  };
}

}  // namespace maskfile::algorithms
