#include "values/epoch.h"

#include <optional>

#include "values/decimal.h"

namespace maskfile {
namespace {

constexpr int64_t kSecondsPerDay = 86'400;
// With more, a count of microseconds could pass the 38 digits of a Decimal.
constexpr int kMostEpochDecimals = 18;

struct DayAndTime {
  Int128 day = 0;
  Int128 time = 0;
  Int128 day_length = 0;  // like `time`, in units of the count's last decimal
};

DayAndTime split_count(const Decimal& count, int64_t ticks_per_day) {
  const Int128 day_length = ticks_per_day * power_of_ten(count.scale);
  Int128 day = count.units / day_length;
  if (day * day_length > count.units) --day;
  return {day, count.units - day * day_length, day_length};
}

}  // namespace

int64_t epoch_ticks_per_day(std::string_view format) {
  if (format == "epoch_days") return 1;
  if (format == "epoch_seconds") return kSecondsPerDay;
  if (format == "epoch_millis") return kSecondsPerDay * 1'000;
  return format == "epoch_micros" ? kSecondsPerDay * 1'000'000 : 0;
}

bool read_epoch(std::string_view text, int64_t ticks_per_day, SpelledDate& date) {
  const std::optional<Decimal> count = parse_decimal(text);
  if (!count || count->scale > kMostEpochDecimals) return false;
  const Int128 day = split_count(*count, ticks_per_day).day;
  if (day < kFirstDay || day > kLastDay) return false;

  using Unit = SpelledDate::Unit;
  date.text = text;
  date.day = static_cast<Day>(day);
  date.starts_iso = false;
  date.part_count = 0;
  date.units = SpelledDate::bit(Unit::kDay) | SpelledDate::bit(Unit::kEpoch);
  if (ticks_per_day > 1) date.units |= SpelledDate::bit(Unit::kHour);
  date.ticks_per_day = ticks_per_day;
  return true;
}

void write_epoch(Day day, const SpelledDate& model, Buffer& out, TimeOfDay time) {
  const Decimal count = parse_decimal(model.text).value_or(Decimal{});
  const DayAndTime was = split_count(count, model.ticks_per_day);
  DecimalText room;
  out.append(to_text({day * was.day_length + (time == TimeOfDay::kKept ? was.time : 0), count.scale}, room));
}

}  // namespace maskfile
