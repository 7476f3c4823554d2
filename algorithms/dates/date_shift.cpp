#include "algorithms/choosing/by_operand.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/dates/date_column.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kShiftedOffCalendar{
    "the shifted date would fall outside the years 1 to 9999",
    R"(if it stands for "never" or "unknown", list it in the rule's "except", so that it is left alone)"};
constexpr Fault kNoDayToShift{
    "it names a month or a year but no day, so a shift by days could leave it as it is",
    R"(take its pattern out of "format", and give the rule an "on_invalid")"};

class DateShiftMasker final : public Cloneable<DateShiftMasker> {
 public:
  explicit DateShiftMasker(Setup& setup)
      : dates_(setup),
        by_(setup),
        choice_(setup.key()),
        step_(setup.flag("whole_weeks") ? 7 : 1),
        most_steps_(static_cast<int>(setup.integer("days")) / step_),
        keeps_numbers_(setup.flag("keep_numbers")) {
    if (most_steps_ == 0) setup.fail("days", R"(this leaves no room for "whole_weeks"; make it 7 or more)");
  }

  void mask(const Batch& batch, Results& results) override {
    const std::span<const uint32_t> places = dates_.read(batch, results);
    by_.read(batch);
    const std::span<const Block> digests =
        choice_.digest(by_.given() ? by_.texts() : dates_.iso_texts(), Case::kExact);
    for (const uint32_t i : places) {
      const SpelledDate& date = dates_.date(i);
      const Day day = date.day + offset(digests[i]);
      if (const Fault* fault = by_.fault(i)) {
        results.reject(i, *fault);
      } else if (!date.names_a_day()) {
        results.reject(i, kNoDayToShift);
      } else if (day < kFirstDay || day > kLastDay) {
        results.reject(i, kShiftedOffCalendar);
      } else {
        dates_.write(i, day, results);
        if (keeps_numbers_ && is_whole_number(results.text(i))) results.mark(i, kNumeric);
      }
    }
  }

 private:
  static bool is_whole_number(std::string_view text) {
    return !text.starts_with('0') && text.find_first_not_of("0123456789") == text.npos;
  }

  int offset(const Block& digest) const {
    const int steps = static_cast<int>(pick(digest, 2 * most_steps_)) - most_steps_;
    return step_ * (steps + (steps >= 0 ? 1 : 0));
  }

  DateColumn dates_;
  ByOperand by_;
  KeyedChoice choice_;
  int step_;
  int most_steps_;
  bool keeps_numbers_;
};

}  // namespace

Algorithm date_shift_algorithm() {
  return {
      .name = "date_shift",
      .summary = "A date moved by a keyed number of days, in the same spelling",
      .details =
          "The date moves by 1 to `days` days, forwards or backwards. Its spelling, time of day and "
          "offset stay, and a weekday or ordinal suffix is corrected. With `by`, the move depends on "
          "that field alone, so one person's intervals survive across rows, columns and files, as long "
          "as `days`, `whole_weeks` and `scope` agree. Without `by`, it depends on the calendar date, "
          "however that is spelled. `unmask` does not reverse it.\n\n"
          "Invalid: what is not a date in a known spelling or in `format`, a month or year with no day, "
          "a null `by`, and a result outside the years 1 to 9999. List placeholders such as "
          "`9999-12-31` in `except`.",
      .construction =
          "The message is the text of `by` in NFC, or else the date as `yyyy-MM-dd`. *a* is the first "
          "64 bits of its AES-CMAC, big-endian. The step *s* is 7 with `whole_weeks` and otherwise 1, "
          "and *n* = ⌊`days` / *s*⌋. With *k* = ⌊*a* · 2*n* / 2⁶⁴⌋ − *n*, the date moves by *s* · *k* "
          "days if *k* is negative, and otherwise by *s* · (*k* + 1).",
      .visible =
          R"(The date to within `days`, the time of day and the offset; with `whole_weeks`, the weekday. With
`by`, the intervals between dates, so one known date reveals all that share its `by`. Without `by`,
which dates are equal. A date need not be told to be known: one day's extract, or rows in date
order, show the real day and so each person's shift. Give birth dates a `scope` of their own, or
truncate them. Results under two values of `days` give the original, so change `scope` with `days`.
[Security](security.md#what-a-recipient-can-work-out) explains.)",
      .options = DateColumn::options(
          {{"days", OptionType::kInteger, "The most that a date moves, either way", "30", false, 1,
            1'000'000},
           {"by", OptionType::kOperand, "Dates that share this field, such as a person's id, move together"},
           {"whole_weeks", OptionType::kBoolean, "Move by multiples of 7 days, so that weekdays stay",
            "false"},
           {"keep_numbers", OptionType::kBoolean,
            "A JSON number such as `19840315` stays a number, unless its result starts with 0", "false"}}),
      .example = {R"({"algorithm": "date_shift", "by": "id"})", "1984-03-15", "1984-02-19",
                  R"({"id": "1042"})"},
      .keyed = true,
      .shifts = true,
      .marks = kUncuttable,
      .make = make_masker<DateShiftMasker>,
  };
}

}  // namespace maskfile::algorithms
