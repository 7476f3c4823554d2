#include "init/choose/odd_figures.h"

#include <algorithm>

#include "base/text.h"
#include "init/choose/field_rule.h"

namespace maskfile::init {
namespace {

// With 9 for each digit and - for each mark between the parts of a date.
std::string date_shape(std::string text) {
  for (char& c : text) c = is_digit(c) ? '9' : c == '/' || c == '.' ? '-' : c;
  return text;
}

bool is_figure_with_unit(std::string_view text) {
  constexpr size_t kLongestUnit = 12;
  const size_t first = text.find_first_of("0123456789");
  if (first == text.npos) return false;
  const std::string_view figure = text.substr(first, text.find_last_of("0123456789") + 1 - first);
  return figure.find_first_not_of("0123456789.,' ") == text.npos &&
         text.size() - figure.size() <= kLongestUnit;
}

bool most_examples(const Profile& profile, const auto& holds) {
  const auto count = std::ranges::count_if(profile.examples(), holds, &Profile::Example::text);
  return 5 * static_cast<size_t>(count) >= 4 * profile.examples().size();
}

Proposal in_groups(std::string reason, std::string_view pattern, std::initializer_list<Proposal> rules) {
  Json groups = Json::array();
  for (const Proposal& rule : rules) groups.add(rule.nested_rule());
  return Proposal{"regex", std::move(reason)}.with("pattern", pattern).with("groups", std::move(groups));
}

std::optional<Proposal> rule_for_partial_dates(const Profile& profile) {
  const auto have_shape = [&](std::string_view shapes) {
    return most_examples(profile,
                         [&](const std::string& text) { return is_among(date_shape(text), shapes); });
  };
  const std::string reason = "the name suggests dates of birth or death, of which these are parts";
  constexpr std::string_view kTwoParts = "([0-9]+)[-/.]([0-9]+)";
  const Proposal year = Proposal{"noise"}.with("percent", Json::number("0.1"));
  // Up to 12 is a day as well as a month, so their order does not matter.
  Proposal month = bounded_noise("", "100", "1", "12");
  month.on_invalid = Proposal{"clamp"}.with("max", Json::count(12)).nested_rule();
  if (have_shape("9999-99 9999-9")) return in_groups(reason, kTwoParts, {year, month});
  if (have_shape("99-9999 9-9999")) return in_groups(reason, kTwoParts, {month, year});
  if (have_shape("99-99 9-99 99-9 9-9")) return in_groups(reason, kTwoParts, {month, month});
  return std::nullopt;
}

}  // namespace

std::optional<Proposal> rule_for_odd_figures(const FieldDraft& field) {
  const Profile& profile = field.profile();
  if (field.clues.is_weak || profile.mostly(Look::kNumber)) return std::nullopt;
  if (field.clues.kind == FieldKind::kBirthDate) return rule_for_partial_dates(profile);
  if (field.clues.kind != FieldKind::kPay || profile.is_category() ||
      !most_examples(profile, is_figure_with_unit))
    return std::nullopt;
  return in_groups("the name suggests pay", "[^0-9]{0,12}([0-9](?:[0-9.,' ]*[0-9])?)[^0-9]{0,12}",
                   {Proposal{"noise"}});
}

}  // namespace maskfile::init
