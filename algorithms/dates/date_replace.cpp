#include "algorithms/choosing/by_operand.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/dates/date_column.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

// In a smaller window, knowing that a date is not itself would tell too much.
constexpr Day kSmallestWindowWithoutSelf = 20;

Day window_edge(Setup& setup, std::string_view option) {
  const std::string& text = setup.text(option);
  const auto day = text.size() == kIsoDateSize ? parse_iso_day(text.data()) : std::nullopt;
  if (!day) setup.fail(option, R"(this is not a date; write it like "1970-01-31", whatever "format" is)");
  return *day;
}

class DateReplaceMasker final : public Cloneable<DateReplaceMasker> {
 public:
  explicit DateReplaceMasker(Setup& setup)
      : dates_(setup),
        by_(setup),
        choice_(setup.key()),
        first_(window_edge(setup, "min")),
        count_(window_edge(setup, "max") - first_ + 1) {
    if (count_ < 1) setup.fail("max", R"(this is before "min"; swap them)");
  }

  void mask(const Batch& batch, Results& results) override {
    const std::span<const uint32_t> places = dates_.read(batch, results);
    by_.read(batch);
    const std::span<const Block> digests = choice_.digest(dates_.iso_texts(), by_.texts(), Case::kExact);
    for (const uint32_t i : places) {
      if (const Fault* fault = by_.fault(i)) {
        results.reject(i, *fault);
      } else {
        dates_.write(i, choose(digests[i], dates_.date(i).day), results);
      }
    }
  }

  bool may_repeat() const override { return count_ < kSmallestWindowWithoutSelf; }

 private:
  Day choose(const Block& digest, Day original) const {
    auto place = static_cast<Day>(pick(digest, count_));
    if (first_ + place == original && count_ >= kSmallestWindowWithoutSelf) {
      place = (place + 1 + static_cast<Day>(pick(digest, count_ - 1, 1))) % count_;
    }
    return first_ + place;
  }

  DateColumn dates_;
  ByOperand by_;
  KeyedChoice choice_;
  Day first_;
  Day count_;
};

}  // namespace

Algorithm date_replace_algorithm() {
  return {
      .name = "date_replace",
      .summary = "A keyed date between two bounds, in the same spelling",
      .details =
          "The result lies from `min` to `max`, both included, and depends on the calendar date, "
          "however that is spelled, and on any `by`. In a window of 20 days or more it is never the "
          "date itself. The time of day and offset stay. Order and intervals are lost; `date_shift` "
          "keeps them.\n\n"
          "Invalid: what is not a date in a known spelling or in `format`, and a null `by`.",
      .construction =
          "The message is the date as `yyyy-MM-dd`, the byte 0xFF, and the text of any `by` in NFC. *a* "
          "and *b* are the big-endian halves of its AES-CMAC, and *n* is the number of days in the "
          "window. The result is *k* = ⌊*a* · *n* / 2⁶⁴⌋ days after `min`. If that is the date itself "
          "and *n* ≥ 20, *k* becomes (*k* + 1 + ⌊*b* · (*n* − 1) / 2⁶⁴⌋) mod *n*.",
      .visible =
          "The time of day and the offset. Which dates are equal; with `by`, only among those that share it.",
      .options = DateColumn::options(
          {{"min", OptionType::kText, "The earliest result, as `yyyy-MM-dd`", "", true},
           {"max", OptionType::kText, "The latest result, as `yyyy-MM-dd`", "", true},
           {"by", OptionType::kOperand, "Equal dates get different results where this field differs"}}),
      .example = {R"({"algorithm": "date_replace", "min": "1950-01-01", "max": "1999-12-31"})", "15-Mar-1984",
                  "04-Apr-1975"},
      .keyed = true,
      .marks = kUncuttable,
      .make = make_masker<DateReplaceMasker>,
  };
}

}  // namespace maskfile::algorithms
