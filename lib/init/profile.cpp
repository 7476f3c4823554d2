#include "init/profile.h"

#include <algorithm>
#include <bit>

#include "base/text.h"
#include "recognise/finders.h"
#include "values/number_spelling.h"

namespace maskfile::init {
namespace {

std::optional<Decimal> plus(const Decimal& sum, std::string_view value) {
  if (ShortDecimal plain; parse_short_decimal(value, plain)) return add(sum, {plain.units, plain.scale});
  const std::optional<SpelledNumber> number = read_number(value);
  return number ? add(sum, number->value) : std::nullopt;
}

// Among many codes, some pass for a card or a phone number. So one find counts only in text, or if its shape
// leaves no doubt.
bool has_sure_identifier(std::string_view value) {
  std::vector<Find> finds;
  find_identifiers(value, finds);
  return std::ranges::any_of(finds, [&](const Find& find) {
    return find.kind == FindKind::kEmail || find.kind == FindKind::kSsn || find.kind == FindKind::kIban ||
           value.find(' ') != value.npos || (find.kind == FindKind::kPhone && !is_digit(find.text[0])) ||
           (find.text.size() == value.size() &&
            (find.kind == FindKind::kCard ? value.size() >= 15 : value[0] != '0'));
  });
}

}  // namespace

void Profile::add(std::string_view value) {
  constexpr uint64_t kAllExamined = 1000;
  constexpr uint64_t kLaterStep = 64;
  if (value.empty()) return;
  if (is_null_spelling(value)) {
    nulls.emplace(value);
    return;
  }
  shortest = std::min(shortest, value.size());
  longest = std::max(longest, value.size());
  if (sum) sum = plus(*sum, value);
  spans_lines = spans_lines || value.find('\n') != value.npos || value.find('\r') != value.npos;
  if (!holds_identifier && !sum && value.size() >= 6) holds_identifier = has_sure_identifier(value);
  if (open_dates.size() < 4 && value.size() >= 8 && value.size() <= 30 &&
      (value.starts_with("9999") || value.starts_with("0001") || value.ends_with("9999")) &&
      traits_of(value).has(Trait::kDate)) {
    open_dates.emplace(value);
  }
  if (++values <= kAllExamined || values % kLaterStep == 0) examine(value);
}

void Profile::examine(std::string_view value) {
  ++examined_;
  const Traits traits = traits_of(value);
  for (size_t i = 0; i < counts_.size(); ++i) counts_[i] += traits.test(i);
  if (traits.date_patterns != 0) ++dates_by_patterns_[traits.date_patterns];
  if (distinct_.size() < kMostDistinct) distinct_.insert(std::hash<std::string_view>()(value));
}

double Profile::share(Trait trait) const {
  return examined_ == 0 ? 0 : counts_[static_cast<size_t>(trait)] / static_cast<double>(examined_);
}

std::vector<std::string> Profile::date_patterns() const {
  std::vector<uint64_t> readers(known_date_patterns().size());
  uint64_t unread = 0;
  for (const auto& [patterns, count] : dates_by_patterns_)
    unread += (patterns & kNeedsNoPattern) == 0 ? count : 0;
  std::vector<std::string> chosen;
  std::map<uint64_t, uint64_t> left = dates_by_patterns_;
  while (unread != 0) {
    std::ranges::fill(readers, 0);
    for (const auto& [patterns, count] : left) {
      for (size_t i = 0; i < readers.size(); ++i) readers[i] += (patterns >> i & 1) * count;
    }
    const size_t best = std::ranges::max_element(readers) - readers.begin();
    if (readers[best] == 0) break;
    chosen.push_back(known_date_patterns()[best]);
    std::erase_if(left, [best](const auto& entry) { return (entry.first >> best & 1) != 0; });
  }
  // Patterns replace the default spellings, which must not lose more dates than it gains.
  uint64_t lost = 0;
  for (const auto& [patterns, count] : left) lost += count;
  return lost > unread ? std::vector<std::string>() : chosen;
}

bool Profile::has_ambiguous_dates() const {
  uint64_t common = ~kNeedsNoPattern;
  for (const auto& [patterns, count] : dates_by_patterns_) common &= patterns;
  return !dates_by_patterns_.empty() && std::popcount(common) > 1;
}

}  // namespace maskfile::init
