#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/dates/date_column.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNoDateAsOf{
    R"(the field that its rule's "as_of" reads is null or no date)",
    R"(write a date such as "date '2024-12-31'" there, or give the rule an "on_invalid")"};

bool has_two_digit_year(const SpelledDate& date) {
  return std::ranges::any_of(std::span(date.parts).first(date.part_count), [](const SpelledDate::Part& part) {
    return part.unit == SpelledDate::Unit::kYear && part.size == 2;
  });
}

class DateTruncateMasker final : public Cloneable<DateTruncateMasker> {
 public:
  explicit DateTruncateMasker(Setup& setup)
      : dates_(setup),
        to_year_(setup.text("to") == "year"),
        time_(setup.flag("keep_time") ? TimeOfDay::kKept : TimeOfDay::kMidnight) {
    if (setup.has("max_age") && !setup.has("as_of")) {
      setup.fail("max_age", R"(an age needs a day; add "as_of" with a field, or with "date '2024-12-31'")");
    }
    if (!setup.has("as_of")) return;
    if (!setup.has("max_age")) setup.fail("as_of", R"(this only serves "max_age"; add that, or remove this)");
    max_age_ = static_cast<int>(setup.integer("max_age"));
    as_of_ = setup.operand("as_of");
  }

  void mask(const Batch& batch, Results& results) override {
    if (as_of_) {
      readings_.assign(batch.size(), {});
      batch.context.read(*as_of_, batch.cells, readings_);
    }
    for (const uint32_t i : dates_.read(batch, results)) {
      Day day = dates_.date(i).day;
      if (const Fault* fault = as_of_ ? limit_age(readings_[i], dates_.date(i), day) : nullptr) {
        results.reject(i, *fault);
      } else {
        dates_.write(i, day + 1 - (to_year_ ? day_of_year(day) : to_civil(day).day), results, time_);
      }
    }
  }

 private:
  const Fault* limit_age(const Reading& as_of, const SpelledDate& date, Day& born) const {
    if (as_of.fault != nullptr) return as_of.fault;
    const std::optional<Day> then = dates_.read_day(as_of.text);
    if (!then) return &kNoDateAsOf;
    // `28` is read as 2028, but in 2024 it is the birth year of someone who is 96.
    const CivilDate birth = to_civil(born);
    const Day earliest = born > *then && has_two_digit_year(date)
                             ? to_day({birth.year - 100, birth.month, birth.day}).value_or(kFirstDay)
                             : born;
    if (whole_years_between(earliest, *then) > max_age_) {
      const CivilDate on = to_civil(*then);
      born = to_day({on.year - max_age_ - 1, on.month, 1}).value_or(kFirstDay);
    }
    return nullptr;
  }

  DateColumn dates_;
  bool to_year_;
  TimeOfDay time_;
  int max_age_ = 0;
  std::optional<OperandId> as_of_;
  std::vector<Reading> readings_;
};

}  // namespace

Algorithm date_truncate_algorithm() {
  return {
      .name = "date_truncate",
      .summary = "The first day of the date's month or year, in the same spelling",
      .details =
          R"(A time of day becomes midnight, since it could single a record out, unless `keep_time` is set. An
offset stays, and a weekday or ordinal suffix is corrected.

With `"max_age": 89`, the date is one of birth, and anyone who is older than 89 on the day `as_of` is made 90 on
that day. HIPAA's Safe Harbor method asks for this. `as_of` is a field, whose original value is read, or a date
such as `date '2024-12-31'`. A two-digit year that would lie after `as_of` counts as a century earlier.

Invalid: what is not a date in a known spelling or in `format`, and an `as_of` that is null or no date.)",
      .construction =
          "If more than `max_age` whole years lie between the date and `as_of`, the date first becomes "
          "`as_of` less "
          "`max_age` + 1 years. The day becomes 1, and with `\"to\": \"year\"` the month becomes January. "
          "Hours, minutes, "
          "seconds and fractions become zeros, or 12 AM on a twelve-hour clock. No key is used.",
      .visible =
          "The year, the month unless `to` is `year`, and the offset. In a spelling that does not pad "
          "its numbers, the result may show whether the day or month had one digit. Past `max_age`, the "
          "result shows the year and any month of `as_of`.",
      .options =
          DateColumn::options({{.name = "to",
                                .summary = "What is left of the date",
                                .default_json = R"("month")",
                                .choices = {"month", "year"}},
                               {"keep_time", OptionType::kBoolean, "Keep the time of day", "false"},
                               {.name = "max_age",
                                .type = OptionType::kInteger,
                                .summary = "Anyone older is made one year older than this",
                                .max = 200},
                               {"as_of", OptionType::kOperand, "The day on which `max_age` is measured"}}),
      .example = {R"({"algorithm": "date_truncate", "to": "year"})", "1984-03-15T08:30:00Z",
                  "1984-01-01T00:00:00Z"},
      .marks = kUncuttable,
      .make = make_masker<DateTruncateMasker>,
  };
}

}  // namespace maskfile::algorithms
