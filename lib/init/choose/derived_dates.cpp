#include "init/choose/derived_dates.h"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "base/text.h"
#include "init/choose/field_rule.h"

namespace maskfile::init {
namespace {

using enum FieldKind;

constexpr Day kUsualShift = 30;

// A field's dates in the first records.
struct Dates {
  FieldDraft* field;
  std::string operand;
  std::vector<std::string> patterns;
  std::vector<std::optional<Day>> days = std::vector<std::optional<Day>>(kComparedRecords);
};

Dates dates_of(FieldDraft& field, const TableFacts& table) {
  const DateFormats formats = find_date_formats(field.profile(), table.day_order, field.kind == kBirthDate);
  Dates dates{&field, operand_for(field.name, table.has_paths), formats.patterns};
  for (size_t i = 0; i < formats.days.size(); ++i) {
    const Profile::Example& example = field.profile().examples()[i];
    if (example.record < kComparedRecords && !is_placeholder_date(example.text))
      dates.days[example.record] = formats.days[i];
  }
  return dates;
}

int age_on(Day born, Day day) {
  const CivilDate birth = to_civil(born);
  const CivilDate now = to_civil(day);
  return now.year - birth.year - (std::pair(now.month, now.day) < std::pair(birth.month, birth.day));
}

// A whole number beside a date of birth.
struct Figure {
  size_t record;
  Day born;
  int number;
};

std::vector<Figure> figures_beside(const FieldDraft& field, const Dates& birth) {
  std::vector<Figure> figures;
  for (const Profile::Example& example : field.profile().examples()) {
    if (example.record >= kComparedRecords) break;
    const std::optional<Day> born = birth.days[example.record];
    const std::optional<Decimal> number = parse_decimal(example.text);
    const std::optional<Decimal> whole = number ? rescale(*number, 0) : std::nullopt;
    if (born && whole && whole->units >= 0 && whole->units <= 9999)
      figures.push_back({example.record, *born, static_cast<int>(whole->units)});
  }
  return figures;
}

bool nearly_all(const std::vector<Figure>& figures, const auto& holds) {
  return 10 * static_cast<size_t>(std::ranges::count_if(figures, holds)) >= 9 * figures.size();
}

// A day on which the ages were right, if there is one. It lies midway between two birthdays, so it shows
// neither.
std::optional<Day> day_of_ages(const std::vector<Figure>& figures) {
  std::vector<Day> birthdays;
  for (const Figure& figure : figures) {
    const CivilDate born = to_civil(figure.born);
    if (const std::optional<Day> day =
            to_day({born.year + figure.number, born.month, std::min(born.day, born.month == 2 ? 28 : 31)}))
      birthdays.push_back(*day);
  }
  if (birthdays.empty()) return std::nullopt;
  std::ranges::sort(birthdays);
  const Day latest = birthdays[birthdays.size() - 1 - birthdays.size() / 50];
  const Day earliest_next = birthdays[birthdays.size() / 50] + 365;
  const Day day = std::min((latest + earliest_next) / 2, kLastDay);
  return nearly_all(figures, [&](const Figure& figure) { return age_on(figure.born, day) == figure.number; })
             ? std::optional(day)
             : std::nullopt;
}

std::string formula_for(const FieldDraft& field, const Dates& birth, const std::vector<Dates>& others) {
  const std::vector<Figure> figures = figures_beside(field, birth);
  const bool is_named = field.kind >= kBirthYear && field.kind <= kAge;
  if (figures.size() < (is_named ? 1 : 5) || (!is_named && field.profile().distinct() < 3)) return "";
  for (const auto& [function, part] :
       {std::pair("year", &CivilDate::year), {"month", &CivilDate::month}, {"day", &CivilDate::day}}) {
    if (nearly_all(figures, [part = part](const Figure& figure) {
          return to_civil(figure.born).*part == figure.number;
        }))
      return concat(function, '(', birth.operand, ')');
  }
  if (field.kind != kAge && !field.profile().are_whole_within(0, 130)) return "";
  for (const Dates& other : others) {
    const auto is_age_then = [&](const Figure& figure) {
      const std::optional<Day>& day = other.days[figure.record];
      return day && age_on(figure.born, *day) == figure.number;
    };
    if (&other != &birth && other.patterns == birth.patterns && nearly_all(figures, is_age_then))
      return concat("age(", birth.operand, ", ", other.operand, ')');
  }
  const std::optional<Day> day = day_of_ages(figures);
  if (!day) return "";
  std::string iso(kIsoDateSize, ' ');
  format_iso_day(*day, iso.data());
  return concat("age(", birth.operand, ", date '", iso, "')");
}

// In some records it is the birthday itself, or so near that a shift could change their order.
bool is_near(const Dates& dates, const Dates& birth, Day within) {
  size_t both = 0;
  size_t near = 0;
  for (size_t i = 0; i < kComparedRecords; ++i) {
    const std::optional<Day> day = dates.days[i];
    const std::optional<Day> born = birth.days[i];
    both += day && born;
    near += day && born && (*day == *born || (*day > *born && *day - *born <= within));
  }
  return near != 0 && 25 * near >= both;
}

// Does one always come first, and often so closely that to shift only one could change their order?
bool is_closely_ordered(const Dates& one, const Dates& other) {
  size_t both = 0;
  size_t near = 0;
  size_t before = 0;
  size_t after = 0;
  for (size_t i = 0; i < kComparedRecords; ++i) {
    const std::optional<Day> first = one.days[i];
    const std::optional<Day> second = other.days[i];
    if (!first || !second) continue;
    ++both;
    near += std::abs(*first - *second) <= kUsualShift;
    before += *first < *second;
    after += *first > *second;
  }
  return near != 0 && 25 * near >= both && 20 * std::min(before, after) <= both;
}

// An operation must stay between admission and discharge, and its true date would tell how far they moved.
void follow_life_dates(const std::vector<Dates>& all, const TableFacts& table) {
  for (const Dates& shifted : all) {
    const FieldDraft& source = *shifted.field;
    if (source.proposal.algorithm != "date_shift" || (source.kind != kLifeDate && !source.clues.is_death))
      continue;
    for (const Dates& other : all) {
      if (other.field->is_masked() || !is_closely_ordered(other, shifted)) continue;
      other.field->kind = kLifeDate;
      other.field->proposal =
          shift_dates(*other.field, table, concat("it goes with ", in_quotes(source.name)));
    }
  }
}

// The true days can be worked out if they are nearly the same, as in one day's extract, or in order.
bool betray_their_shift(const Dates& dates) {
  constexpr size_t kFewestDates = 10;
  std::vector<Day> days;
  for (const std::optional<Day>& day : dates.days) {
    if (day) days.push_back(*day);
  }
  if (days.size() < kFewestDates || dates.field->proposal.algorithm != "date_shift") return false;
  const auto [first, last] = std::ranges::minmax(days);
  return last - first <= kUsualShift || std::ranges::is_sorted(days) ||
         std::ranges::is_sorted(days, std::greater());
}

// A shift that shows would give the birthday away. That then moves by itself, unless another date lies so
// near that it must move along.
void part_births_from_events(const std::vector<Dates>& all) {
  const auto is_event = [](const Dates& dates) {
    return dates.field->kind != kBirthDate || dates.field->clues.is_death;
  };
  if (std::ranges::none_of(all,
                           [&](const Dates& dates) { return is_event(dates) && betray_their_shift(dates); }))
    return;
  for (const Dates& birth : all) {
    if (is_event(birth) || birth.field->proposal.algorithm != "date_shift") continue;
    const auto is_tied = [&](const Dates& other) {
      return is_event(other) && is_near(other, birth, 2 * kUsualShift);
    };
    if (std::ranges::none_of(all, is_tied)) birth.field->proposal.with("scope", "birth");
  }
}

}  // namespace

void follow_birth_dates(std::vector<FieldDraft>& fields, const TableFacts& table) {
  constexpr size_t kMostDates = 40;
  const auto is_birth = [](const FieldDraft& field) {
    return field.kind == kBirthDate && field.proposal.algorithm == "date_shift";
  };
  if (std::ranges::none_of(fields,
                           [](const FieldDraft& field) { return field.proposal.algorithm == "date_shift"; }))
    return;
  std::vector<Dates> all;
  for (FieldDraft& field : fields) {
    if (field.is_single() && (is_birth(field) || field.profile().share(Look::kDate) >= 0.5) &&
        all.size() < kMostDates)
      all.push_back(dates_of(field, table));
  }
  for (const Dates& birth : all) {
    if (!is_birth(*birth.field)) continue;
    for (const Dates& other : all) {
      if (other.field->is_masked() || !is_near(other, birth, kUsualShift)) continue;
      other.field->kind = kLifeDate;
      other.field->proposal =
          shift_dates(*other.field, table, concat("it may give away ", in_quotes(birth.field->name)));
    }
    for (FieldDraft& field : fields) {
      if (!field.is_single() || field.proposal.algorithm == "compute" ||
          !field.profile().mostly(Look::kNumber) || field.profile().longest > 6 || is_birth(field))
        continue;
      const std::string formula = formula_for(field, birth, all);
      if (formula.empty()) continue;
      Proposal computed = Proposal{"compute", concat("it derives from ", in_quotes(birth.field->name))}.with(
          "value", formula);
      if (!birth.patterns.empty()) computed.with("format", text_or_list(birth.patterns));
      // For a record that has no date.
      computed.on_invalid = field.is_masked() ? field.proposal.nested_rule() : Json::string("noise");
      computed.if_invalid = {field.proposal};
      field.proposal = std::move(computed);
    }
  }
  follow_life_dates(all, table);
  part_births_from_events(all);
}

}  // namespace maskfile::init
