#include "init/values/date_formats.h"

#include <algorithm>

#include "base/text.h"
#include "init/values/profile.h"
#include "values/date_reader.h"

namespace maskfile::init {
namespace {

struct KnownPattern {
  std::string text;
  DayOrder order;
  char mark;  // a byte that every date in it holds; 0 for bare digits
  DateReader reader;

  std::optional<Day> read(std::string_view value) const {
    SpelledDate date;
    if ((mark != 0 && value.find(mark) == value.npos) || reader.read(value, date) != nullptr)
      return std::nullopt;
    return date.day;
  }
};

const std::vector<KnownPattern>& known_patterns() {
  static const std::vector<KnownPattern> all = [] {
    std::vector<KnownPattern> patterns;
    const auto add = [&patterns](const std::string& day, DayOrder order, char mark) {
      for (const char* time : {"", " HH:mm[:ss[.SSS]]", " hh:mm[:ss] a", "'T'HH:mm[:ss[.SSS]][X]"}) {
        KnownPattern& pattern = patterns.emplace_back(KnownPattern{day + time, order, mark});
        pattern.reader.add_pattern(pattern.text);
        if (mark == 0) break;
      }
    };
    add("yyyy-MM-dd", DayOrder::kUnknown, '-');
    add("yyyy/MM/dd", DayOrder::kUnknown, '/');
    for (const char* day : {"yyyy.MM.dd", "yyyy.MM.dd.", "yyyy. MM. dd."}) add(day, DayOrder::kUnknown, '.');
    for (const char* day : {"dd. MM. yyyy", "dd.MM.yyyy."}) add(day, DayOrder::kDayFirst, '.');
    for (const char* year : {"yyyy", "yy"}) {
      for (const char mark : {'/', '-', '.'}) {
        add(concat("dd", mark, "MM", mark, year), DayOrder::kDayFirst, mark);
        add(concat("MM", mark, "dd", mark, year), DayOrder::kMonthFirst, mark);
      }
      for (const char mark : {'-', ' ', '/'})
        add(concat("dd", mark, "MMM", mark, year), DayOrder::kUnknown, mark);
    }
    add("yyyy'年'M'月'd'日'", DayOrder::kUnknown, '\xE5');
    add("yyyy'년' M'월' d'일'", DayOrder::kUnknown, '\xEB');
    add("yyyyMMdd", DayOrder::kUnknown, 0);
    add("ddMMyyyy", DayOrder::kDayFirst, 0);
    add("MMddyyyy", DayOrder::kMonthFirst, 0);
    add("yyMMdd", DayOrder::kUnknown, 0);
    add("ddMMyy", DayOrder::kDayFirst, 0);
    add("MMddyy", DayOrder::kMonthFirst, 0);
    return patterns;
  }();
  return all;
}

std::optional<Day> read_by_default(std::string_view value) {
  // Many numbers would be dates in some far year.
  if (std::ranges::all_of(value, is_digit)) {
    const bool is_near = value.starts_with("18") || value.starts_with("19") || value.starts_with("20") ||
                         value.starts_with("9999");
    if (!is_near || (value.size() != 8 && value.size() != 12 && value.size() != 14)) return std::nullopt;
  }
  SpelledDate date;
  return DateReader().read(value, date) == nullptr ? std::optional(date.day) : std::nullopt;
}

// Adds the pattern that reads most of the unread examples, for as long as one reads any.
std::vector<std::string> cover(const Profile& profile, DayOrder order, bool takes_digits,
                               std::vector<std::optional<Day>>& days) {
  constexpr size_t kMostPatterns = 6;
  std::vector<std::string> chosen;
  while (chosen.size() < kMostPatterns) {
    const KnownPattern* best = nullptr;
    size_t most = 0;
    for (const KnownPattern& pattern : known_patterns()) {
      if ((pattern.order != order && pattern.order != DayOrder::kUnknown) ||
          (pattern.mark == 0 && !takes_digits))
        continue;
      size_t count = 0;
      for (size_t i = 0; i < days.size(); ++i) count += !days[i] && pattern.read(profile.examples()[i].text);
      // Some of any numbers pass for dates.
      if (count <= most || (pattern.mark == 0 && 5 * count < 4 * days.size())) continue;
      most = count;
      best = &pattern;
    }
    if (best == nullptr) break;
    chosen.push_back(best->text);
    for (size_t i = 0; i < days.size(); ++i)
      days[i] = days[i] ? days[i] : best->read(profile.examples()[i].text);
  }
  return chosen;
}

// The smallest unit in which all the numbers fall within 120 years of 1970.
void read_as_counts(const Profile& profile, DateFormats& formats) {
  constexpr int64_t kMostDays = 44'000;
  constexpr std::pair<std::string_view, int64_t> kUnits[] = {{"epoch_days", 1},
                                                             {"epoch_seconds", 86'400},
                                                             {"epoch_millis", 86'400'000},
                                                             {"epoch_micros", 86'400'000'000}};
  for (const auto& [name, per_day] : kUnits) {
    if (!profile.are_whole_within(-kMostDays * per_day, kMostDays * per_day)) continue;
    formats = {.patterns = {std::string(name)}};
    for (const Profile::Example& example : profile.examples()) {
      const std::optional<Decimal> count = parse_decimal(example.text);
      const Int128 units = count ? count->units : 0;
      formats.days.push_back(count ? std::optional(static_cast<Day>(units / per_day - (units % per_day < 0)))
                                   : std::nullopt);
    }
    return;
  }
}

}  // namespace

bool is_date_in_some_spelling(std::string_view value) {
  if (value.size() < 6 || value.size() > 60) return false;
  if (read_by_default(value)) return true;
  return is_digit(value[0]) && std::ranges::any_of(known_patterns(), [&](const KnownPattern& pattern) {
           return pattern.mark != 0 && pattern.read(value);
         });
}

bool is_placeholder_date(std::string_view value) {
  if (value.size() < 8 || value.size() > 30 || !is_digit(value[0])) return false;
  if (value.starts_with("00") && value.find_first_not_of("0-./: T") == value.npos)
    return value.size() == 8 || value.substr(0, 10).find_first_not_of('0') != value.npos;
  const std::string_view day = value.substr(0, 10);
  return (day.starts_with("9999") || day.starts_with("0001") || day.ends_with("9999") ||
          day == "1900-01-01" || day == "1753-01-01") &&
         is_date_in_some_spelling(value);
}

DayOrder day_order_of(const Profile& profile) {
  int64_t lead = 0;
  for (const Profile::Example& example : profile.examples()) {
    bool day_first = false;
    bool month_first = false;
    if (example.text.size() > 4 && example.text[4] == '-' && is_digit(example.text[2])) continue;
    for (const KnownPattern& pattern : known_patterns()) {
      bool& fits = pattern.order == DayOrder::kDayFirst ? day_first : month_first;
      fits = fits || (pattern.order != DayOrder::kUnknown && pattern.read(example.text));
    }
    lead += int64_t{day_first} - int64_t{month_first};
  }
  return lead == 0 ? DayOrder::kUnknown : lead > 0 ? DayOrder::kDayFirst : DayOrder::kMonthFirst;
}

double DateFormats::share_read() const {
  const auto read =
      std::ranges::count_if(days, [](const std::optional<Day>& day) { return day.has_value(); });
  return days.empty() ? 0 : static_cast<double>(read) / static_cast<double>(days.size());
}

DateFormats find_date_formats(const Profile& profile, DayOrder guess, bool holds_dates) {
  DateFormats by_default;
  for (const Profile::Example& example : profile.examples())
    by_default.days.push_back(read_by_default(example.text));
  if (by_default.share_read() == 1) return by_default;

  const DayOrder shown = day_order_of(profile);
  const DayOrder order = shown != DayOrder::kUnknown   ? shown
                         : guess == DayOrder::kUnknown ? DayOrder::kMonthFirst
                                                       : guess;
  DateFormats formats{.days = std::vector<std::optional<Day>>(profile.examples().size())};
  formats.patterns = cover(profile, order, holds_dates, formats.days);
  // Patterns replace the default spellings, which must not lose more dates than it gains.
  if (formats.share_read() <= by_default.share_read()) formats = std::move(by_default);
  std::vector<std::optional<Day>> rest = formats.days;
  formats.other_order =
      cover(profile, order == DayOrder::kDayFirst ? DayOrder::kMonthFirst : DayOrder::kDayFirst, false, rest);
  formats.order_is_guessed =
      (shown == DayOrder::kUnknown || !formats.other_order.empty()) &&
      std::ranges::any_of(formats.patterns, [](const std::string& text) {
        return std::ranges::find(known_patterns(), text, &KnownPattern::text)->order != DayOrder::kUnknown;
      });
  if (holds_dates && formats.share_read() < 0.5) read_as_counts(profile, formats);
  return formats;
}

}  // namespace maskfile::init
