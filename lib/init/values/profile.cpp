#include "init/values/profile.h"

#include <algorithm>

#include "init/values/date_formats.h"
#include "values/number_spelling.h"

namespace maskfile::init {

void Profile::add(std::string_view value, uint64_t record) {
  constexpr uint64_t kAllExamined = 1000;
  constexpr uint64_t kLaterStep = 64;
  constexpr size_t kMostExampleBytes = 256 << 10;
  constexpr size_t kMostSpellings = 16;
  if (value.empty()) return;
  if (is_null_spelling(value)) {
    if (nulls.size() < kMostSpellings) nulls.emplace(value);
    return;
  }
  if (is_placeholder_date(value) && placeholder_dates.size() < kMostSpellings) {
    placeholder_dates.emplace(value);
    // Eight zeros are as much a number as they are a date.
    if (value.find_first_not_of('0') == value.npos) add_number(value);
    if (value[0] == '0' && value[1] == '0' && !is_date_in_some_spelling(value)) return;
  }
  shortest = std::min(shortest, value.size());
  longest = std::max(longest, value.size());
  add_number(value);
  spans_lines = spans_lines || value.find('\n') != value.npos || value.find('\r') != value.npos;
  if (!holds_identifier && !sum) holds_identifier = holds_sure_identifier(value);
  if (++values > kAllExamined && values % kLaterStep != 0) return;

  ++examined_;
  const Looks looks = looks_of(value);
  for (size_t i = 0; i < counts_.size(); ++i) counts_[i] += looks.test(i);
  if (values > kAllExamined || example_bytes_ > kMostExampleBytes) return;
  example_bytes_ += value.size();
  examples_.push_back({record, std::string(value)});
  distinct_.insert(std::hash<std::string_view>()(value));
}

void Profile::add_number(std::string_view value) {
  if (!sum) return;
  std::optional<Decimal> number;
  if (ShortDecimal plain; parse_short_decimal(value, plain)) {
    number = {plain.units, plain.scale};
  } else if (const std::optional<SpelledNumber> spelled = read_number(value)) {
    number = spelled->value;
  }
  sum = number ? maskfile::add(*sum, *number) : std::nullopt;
  are_whole_ = are_whole_ && number && number->scale == 0;
  if (!number) return;
  least_ = values == 0 ? number->units : std::min(least_, number->units);
  most_ = values == 0 ? number->units : std::max(most_, number->units);
}

double Profile::share(Look look) const {
  return examined_ == 0 ? 0 : counts_[static_cast<size_t>(look)] / static_cast<double>(examined_);
}

double Profile::distinct_share() const {
  return examples_.empty() ? 0 : static_cast<double>(distinct()) / static_cast<double>(examples_.size());
}

std::vector<std::string_view> Profile::by_record(size_t records) const {
  std::vector<std::string_view> texts(records);
  for (const Example& example : examples_) {
    if (example.record >= records) break;
    if (texts[example.record].empty()) texts[example.record] = example.text;
  }
  return texts;
}

bool Profile::is_category() const {
  constexpr size_t kMostCategories = 60;
  return distinct() != 0 && distinct() <= kMostCategories &&
         examples_.size() >= (distinct() <= 12 ? 3 : 4) * distinct();
}

bool Profile::are_whole_within(int64_t least, int64_t most) const {
  return values != 0 && sum && are_whole_ && least_ >= least && most_ <= most;
}

bool Profile::is_serial() const {
  return values >= 3 && are_whole_within(0, INT64_MAX) && most_ - least_ < Int128{4} * values;
}

}  // namespace maskfile::init
