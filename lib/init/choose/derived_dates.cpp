#include "init/choose/derived_dates.h"

#include <algorithm>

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
bool is_near(const Dates& dates, const Dates& birth) {
  size_t both = 0;
  size_t near = 0;
  for (size_t i = 0; i < kComparedRecords; ++i) {
    const std::optional<Day> day = dates.days[i];
    const std::optional<Day> born = birth.days[i];
    both += day && born;
    near += day && born && (*day == *born || (*day > *born && *day - *born <= kUsualShift));
  }
  return near != 0 && 25 * near >= both;
}

}  // namespace

void follow_birth_dates(std::vector<FieldDraft>& fields, const TableFacts& table) {
  constexpr size_t kMostDates = 40;
  const auto is_birth = [](const FieldDraft& field) {
    return field.kind == kBirthDate && field.proposal.algorithm == "date_shift";
  };
  if (std::ranges::none_of(fields, is_birth)) return;
  std::vector<Dates> all;
  for (FieldDraft& field : fields) {
    if (field.is_single() && (is_birth(field) || field.profile().share(Look::kDate) >= 0.5) &&
        all.size() < kMostDates)
      all.push_back(dates_of(field, table));
  }
  for (const Dates& birth : all) {
    if (!is_birth(*birth.field)) continue;
    for (const Dates& other : all) {
      if (other.field->is_masked() || !is_near(other, birth)) continue;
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
}

}  // namespace maskfile::init
