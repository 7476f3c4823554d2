#include "init/choose/unexplained.h"

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "init/choose/evidence.h"
#include "init/choose/field_rule.h"
#include "init/choose/odd_figures.h"
#include "init/values/known_words.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

using enum FieldKind;

Proposal kept(std::string_view reason, bool is_unsure = false) {
  return {.reason = std::string(reason), .is_unsure = is_unsure};
}

bool is_named_harmless(const FieldDraft& field) {
  // `value` and `total` promise figures, and vouch for no words.
  if (field.clues.kind == kMeasure && field.profile().share(Look::kWords) > 0.1 &&
      !field.profile().is_category())
    return false;
  return field.clues.kind != kUnknown && field.clues.kind <= kDescription;
}

// The name promises something personal that the values do not bear out, as in `email` above a list of hashes.
bool is_named_personal(const FieldDraft& field) {
  const FieldKind named = field.clues.kind;
  return named >= kFirstName && !field.clues.is_weak && named != kAge && named != kLifeDate &&
         named != kAmount && named != kCompany && !is_town(named);
}

// No field is about people, and something shows that this is not just for want of knowing the language.
bool is_impersonal(const FieldDraft& field, const TableFacts& table) {
  return !table.has_people && field.clues.has_words && (table.has_things || field.clues.is_legible);
}

// Such as LI and WU, which pass for codes.
bool are_short_surnames(const Profile& profile) {
  const auto listed = std::ranges::count_if(profile.examples(), [](const Profile::Example& example) {
    return listings_of(plain_spelling(example.text)).surname != 0;
  });
  return profile.shortest > 1 && profile.distinct() > 1 &&
         2 * static_cast<size_t>(listed) > profile.examples().size();
}

// Such as INV-1038, whatever the field is called.
bool are_keys_of_things(const Profile& profile) {
  const std::string_view prefix = common_prefix(profile);
  return prefix.size() > 2 && clues_of_name(prefix).subject == NameClues::Subject::kThing;
}

// Where the lists know the table's people, words that recur and are on no list are hardly more of them.
bool are_unlisted_categories(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  return table.knows_names && field.clues.has_words && field.clues.kind == kUnknown &&
         profile.distinct_share() <= 0.7 && profile.distinct() <= 20 && name_share(profile) == 0 &&
         profile.share(Look::kTown) + profile.share(Look::kStreetName) == 0 &&
         profile.share(Look::kNameShaped) + profile.share(Look::kLowerCase) >= 0.9;
}

Proposal rule_for_dates(const FieldDraft& field, const TableFacts& table) {
  const bool is_event =
      is_named_harmless(field) || field.clues.kind >= kNotes || field.profile().share(Look::kTimeOfDay) > 0.5;
  if (is_event || is_impersonal(field, table) || (table.has_birth_date && field.clues.has_words))
    return kept("dates of events");
  return shift_dates(field, table, "the dates could be birthdays").unsure();
}

// Seconds or milliseconds from 1970 to some time between 2001 and 2033.
bool are_timestamps(const Profile& profile) {
  return profile.are_whole_within(1'000'000'000, 2'000'000'000) ||
         profile.are_whole_within(1'000'000'000'000, 2'000'000'000'000) ||
         profile.are_whole_within(1'000'000'000'000'000, 2'000'000'000'000'000'000);
}

// Such as 15031984. Few other numbers would all be days of the last century or so.
bool are_dates_in_digits(const Profile& profile) {
  constexpr Day kYear1900 = -25'567;
  constexpr Day kYear2040 = 25'567;
  if (!profile.always(Look::kDigits) || profile.shortest != 8 || profile.longest != 8 ||
      profile.distinct() < 5 || profile.is_serial())
    return false;
  const DateFormats formats = find_date_formats(profile, DayOrder::kUnknown, true);
  return !formats.patterns.empty() && !formats.patterns[0].starts_with("epoch") &&
         std::ranges::all_of(formats.days, [](const std::optional<Day>& day) {
           return day && *day >= kYear1900 && *day < kYear2040;
         });
}

Proposal rule_for_long_codes(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  const NameClues& clues = field.clues;
  // Other files refer to these under any name, and joins hold only if all are treated alike.
  const bool is_object_id = profile.always(Look::kHex) && profile.shortest == 24 && profile.longest == 24;
  if (is_object_id) return scramble(field, "the values are object ids; joins between files still hold");
  if (clues.kind == kEventDate && are_timestamps(profile)) return kept("times of events");
  // Amounts differ in length, and identity numbers do not.
  const bool is_figure =
      profile.sum && (clues.kind == kMeasure || (is_impersonal(field, table) && clues.kind != kThingKey)) &&
      (profile.shortest != profile.longest || profile.longest < 8);
  const bool vary_in_length = profile.sum && profile.shortest < profile.longest && profile.longest < 9 &&
                              clues.has_words && clues.kind != kThingKey &&
                              profile.share(Look::kInteger) == profile.share(Look::kDigits);
  if (is_figure || (vary_in_length && clues.is_legible)) return kept("quantities");
  const bool is_of_thing =
      clues.kind <= kThingKey && (clues.subject == NameClues::Subject::kThing || are_keys_of_things(profile));
  if (is_of_thing) return kept("keys of things");
  if (!table.has_people && table.has_things && clues.kind != kUnknown && clues.owner.empty())
    return kept("keys, and no field seems to be about people", true);
  if (clues.kind == kThingKey && clues.owner.empty() && profile.is_serial() && profile.shortest < 7)
    return kept("a serial number");
  if (clues.kind == kUnknown && are_dates_in_digits(profile))
    return shift_dates(field, table, "the numbers read as dates, which could be birthdays").unsure();
  return scramble(field, "the values are long and distinct, so they could identify someone").unsure();
}

// Most lie where a year's pay does, and they are no counter's.
bool look_like_salaries(const Profile& profile) {
  const auto likely = std::ranges::count_if(profile.examples(), [](const Profile::Example& example) {
    const double figure = std::strtod(example.text.c_str(), nullptr);
    return figure >= 15'000 && figure < 400'000 && example.text[0] != '0';
  });
  return 10 * static_cast<size_t>(likely) >= 9 * profile.examples().size() && !profile.is_serial();
}

Proposal rule_for_numbers(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  const NameClues& clues = field.clues;
  if (table.has_people && !profile.is_category() && clues.has_words &&
      clues.subject != NameClues::Subject::kThing) {
    // A name such as `annual_rt` or `access_code` says too little to vouch for such figures.
    if ((clues.kind == kUnknown || (clues.kind == kMeasure && clues.is_weak)) && look_like_salaries(profile))
      return Proposal{"noise", "the numbers could be someone's pay"}.unsure();
    if (clues.kind == kThingKey && clues.is_weak && profile.mostly(Look::kDigits) && profile.shortest >= 5 &&
        profile.distinct_share() > 0.9 && !profile.is_serial())
      return scramble(field, "the numbers are long enough to identify someone").unsure();
  }
  if (is_named_harmless(field) || profile.longest <= 4 || profile.is_category())
    return kept("quantities or codes");
  if (is_impersonal(field, table)) return kept("quantities or codes");
  if (!table.has_people && table.is_legible && profile.mostly(Look::kFraction))
    return kept("quantities", true);
  const bool may_be_pay =
      profile.share(Look::kFraction) > 0.5
          ? profile.longest > 6 && profile.share(Look::kCoordinate) == 0
          : field.clues.has_words && profile.shortest >= 4 && profile.shortest < profile.longest;
  if (!field.clues.is_legible && may_be_pay)
    return Proposal{"noise", "the numbers could be someone's pay"}.unsure();
  const bool is_measure = profile.share(Look::kFraction) > 0 || profile.shortest < profile.longest;
  if (is_measure && field.clues.has_words) return kept("quantities", table.has_people && profile.longest > 5);

  if (profile.share(Look::kFraction) > 0) return kept("quantities");
  return scramble(field, "the numbers are long enough to identify someone").unsure();
}

Proposal rule_for_words(const FieldDraft& field, const TableFacts& table) {
  constexpr size_t kLongestCode = 3;
  const Profile& profile = field.profile();
  const NameClues& clues = field.clues;
  const bool is_few = profile.is_category();
  if (profile.share(Look::kWebAddress) >= 0.5 && !is_few && table.has_people &&
      clues.subject != NameClues::Subject::kThing) {
    Json groups = Json::array();
    groups.add(Json::string("fpe"));
    return Proposal{"regex", "the links may lead to a person"}
        .with("pattern", R"([a-z]+:(?://(?:www\.)?)?(.*))")
        .with("groups", groups)
        .unsure();
  }
  if (is_named_harmless(field) &&
      !(clues.is_weak && table.has_people && clues.kind == kThingKey && !is_few && profile.longest > 4))
    return kept("the name suggests nothing personal");
  if (clues.kind <= kThingKey && are_keys_of_things(profile)) return kept("keys of things");
  const bool is_code = profile.longest <= kLongestCode &&
                       profile.share(Look::kCapitalised) + profile.share(Look::kNotAscii) == 0;
  if (is_code && are_short_surnames(profile))
    return Proposal{"last_name", "the values look like short surnames"}.unsure();
  if (is_code || profile.always(Look::kSignsOnly) || profile.mostly(Look::kTimeOfDay))
    return kept("short codes");
  if (profile.mostly(Look::kCountry)) return kept("countries");
  if (profile.share(Look::kOrganisation) >= 0.5) {
    if (table.has_people && !clues.is_just_name)
      return Proposal{"company", "the values look like companies"}.unsure();
    return kept("names of organisations", table.has_people);
  }
  if (!table.has_people && table.has_things && look_like_names_of_things(profile))
    return kept("names of things", true);
  if (name_share(profile) < 0.2) {
    if (profile.mostly(Look::kEverydayWords) && profile.share(Look::kWordlikeName) < 0.5)
      return kept("everyday words");
    const bool are_terms = profile.share(Look::kHasTerm) >= 0.6 && name_share(profile) < 0.1 &&
                           !is_person(clues.kind) &&
                           profile.share(Look::kNameShaped) + profile.share(Look::kLowerCase) >= 0.8;
    if (are_terms) return kept("mostly everyday words", table.has_people && !is_few);
    const bool may_be_names = profile.mostly(Look::kNameShaped) && profile.share(Look::kEverydayWords) < 0.3;
    // A family's surnames repeat too, so under a name that cannot be read they must be very few.
    // The lists have few names in other scripts, so there they vouch for nothing.
    const bool could_be_listed = table.knows_names || profile.share(Look::kOtherScript) == 0;
    const bool is_vouched_for =
        clues.is_legible || (clues.has_words && profile.distinct() <= 6 && could_be_listed &&
                             name_share(profile) == 0 && profile.longest > 4);
    const bool may_be_whole_names = may_be_names && table.has_people && profile.distinct() > 1 &&
                                    profile.share(Look::kOneWord) < 0.1 &&
                                    profile.share(Look::kHasTerm) < 0.2;
    if (!may_be_whole_names &&
        ((is_few && (!may_be_names || is_vouched_for)) || are_unlisted_categories(field, table)))
      return kept("a few values that come again and again", (may_be_names || !is_few) && table.has_people);
    if (!table.has_people && clues.has_words && (table.has_things || !may_be_names))
      return kept("no field seems to be about people", may_be_names);
  }
  return scramble(field, "nothing shows that the values are harmless").unsure();
}

}  // namespace

Proposal rule_for_text(const FieldDraft& field, const TableFacts& /*table*/) {
  const Profile& profile = field.profile();
  const bool is_about_things =
      field.clues.subject == NameClues::Subject::kThing || may_look_like_names(field.clues.kind);
  const bool is_fixed_wording = profile.is_category() && profile.distinct() > 1;
  if (field.clues.kind != kNotes && !profile.holds_identifier && !mentions_people(field) &&
      is_named_harmless(field) && (is_about_things || is_fixed_wording))
    return kept("descriptions of things");
  Proposal proposal =
      search_text(field.proposal.reason.empty() ? "the name suggests free text" : field.proposal.reason);
  proposal.with("find", "all");
  if (profile.values == 0 || profile.share(Look::kProse) >= 0.3 || profile.mostly(Look::kEverydayWords)) {
    if (is_named_harmless(field))
      proposal.if_unchanged = {kept("text in which nothing personal was found", true)};
  } else if (is_named_harmless(field) || profile.is_category()) {
    proposal.if_unchanged = {kept("text in which nothing personal was found", !profile.is_category())};
  } else {
    proposal.if_unchanged = {
        scramble(field, "the values are not prose, and free_text changed none of them").unsure()};
  }
  return proposal;
}

Proposal rule_for_unexplained(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  if (profile.values == 0) {
    // It may hold anything tomorrow, unless its name says what.
    return is_named_harmless(field) && !(field.clues.kind == kThingKey && field.clues.is_weak)
               ? kept("the name suggests nothing personal")
               : Proposal{"fpe", "it was always empty"}.unsure();
  }
  if (profile.share(Look::kUuid) >= 0.1)
    return {"uuid", "some values are UUIDs; joins between files still hold"};
  if (profile.share(Look::kDate) >= 0.5 && !profile.holds_identifier) return rule_for_dates(field, table);
  if (std::optional<Proposal> proposal = rule_for_odd_figures(field)) return std::move(*proposal);
  if (field.clues.kind == kBirthDate && !table.locale.empty() && profile.shortest >= 8 &&
      profile.share(Look::kNameShaped) == 0) {
    // The months may have the locale's names, which only the trial can tell.
    Proposal proposal{"date_shift", "the name suggests dates of birth or death"};
    proposal.if_invalid = {
        scramble(field, "the name suggests dates of birth, but the values are no dates").unsure()};
    return proposal;
  }
  const bool is_slight =
      profile.is_category() && (profile.longest <= 5 || profile.mostly(Look::kEverydayWords));
  if (is_named_personal(field) && !is_slight && !profile.are_whole_within(0, 999) &&
      !(profile.mostly(Look::kFraction) && field.clues.kind != kPhone) &&
      !(field.clues.kind == kPay && profile.is_category())) {
    return scramble(field, "the name suggests personal data, though the values are not of the usual shape")
        .unsure();
  }
  if (profile.holds_identifier && !are_long_and_distinct(profile)) {
    if (is_named_harmless(field) || profile.share(Look::kOneWord) < 0.5)
      return search_text("some values hold an email address, a card number or the like");
    return scramble(field, "some values hold an email address, a card number or the like");
  }
  if (are_long_and_distinct(profile)) {
    Proposal proposal = rule_for_long_codes(field, table);
    return proposal.keeps() && profile.holds_identifier
               ? search_text("some values hold a card number or the like")
               : proposal;
  }
  if (profile.mostly(Look::kNumber)) return rule_for_numbers(field, table);
  if (field.clues.kind == kDescription && (table.has_people || mentions_people(field)))
    return rule_for_text(field, table);
  return rule_for_words(field, table);
}

}  // namespace maskfile::init
