#include "init/choose/evidence.h"

#include <algorithm>

#include "base/text.h"
#include "recognise/national_ids.h"

namespace maskfile::init {
namespace {

using enum FieldKind;

double possible_if(bool holds) {
  return holds ? 0 : kRuledOut;
}

bool are_digits(const Profile& profile, size_t fewest, size_t most) {
  return profile.mostly(Look::kDigits) && profile.shortest >= fewest && profile.longest <= most;
}

bool are_flags(const Profile& profile) {
  return profile.always(Look::kBoolean);
}

bool are_figures(const Profile& profile) {
  return profile.share(Look::kNumber) >= 0.5;
}

// An identifier whose shape leaves no doubt, or else bare digits of its length.
template <Look look, size_t fewest = 1, size_t most = 0>
double of_identifier(const Profile& profile) {
  const double share = profile.share(look);
  return share >= 0.8 ? kProof : share >= 0.3 ? 1.5 * share : possible_if(are_digits(profile, fewest, most));
}

// One number in ten passes a checksum, so it takes several.
template <Look look, size_t digits>
double of_checksum(const Profile& profile) {
  if (profile.share(look) >= 0.9 && profile.distinct() >= 4) return 1.3;
  return possible_if(profile.share(look) >= 0.5 || are_digits(profile, digits, digits));
}

double of_phones(const Profile& profile) {
  if (profile.share(Look::kDialable) + profile.share(Look::kPhone) < 0.5) return kRuledOut;
  if (profile.share(Look::kPhone) < 0.5) return 0;
  // Any padded number may look like a phone's.
  return profile.mostly(Look::kDigits) ? 0.45 : 1.4;
}

// A few listed names are enough, since the lists hold only the commonest.
template <Look look>
double of_names(const Profile& profile) {
  if (profile.share(Look::kWords) < 0.5 || profile.mostly(Look::kProse) || profile.mostly(Look::kJson))
    return kRuledOut;
  if (profile.mostly(Look::kCountry)) return 0;
  const double wordlike = look == Look::kFullName ? 0 : profile.share(Look::kWordlikeName);
  const double listed = profile.share(look) + std::min(wordlike, profile.share(look) + 0.1) / 2;
  const double variety = profile.is_category() && profile.distinct() < 8 ? 0.7 : 1;
  return variety * std::min(2.4 * listed, 0.9 + 0.3 * listed);
}

double of_streets(const Profile& profile) {
  // Some people are called Lane, so names with no number must be most of the values.
  const double bare = profile.share(Look::kStreetName);
  const double share = profile.share(Look::kStreet) + (bare >= 0.6 ? bare : 0);
  if (share == 0 && (profile.share(Look::kWords) < 0.3 || profile.mostly(Look::kWebAddress)))
    return kRuledOut;
  if (profile.mostly(Look::kJson) || profile.mostly(Look::kHex)) return kRuledOut;
  return std::min(2.2 * share, 1.5);
}

double of_towns(const Profile& profile) {
  const bool are_codes =
      profile.longest <= 4 && profile.share(Look::kCapitalised) + profile.share(Look::kNotAscii) == 0;
  if (profile.share(Look::kWords) < 0.5 || are_codes || profile.mostly(Look::kJson)) return kRuledOut;
  return 1.3 * profile.share(Look::kTown);
}

double of_words(const Profile& profile) {
  return possible_if(profile.share(Look::kWords) >= 0.5 && !profile.mostly(Look::kJson));
}

double of_postcodes(const Profile& profile) {
  if (profile.longest < 3 || profile.mostly(Look::kNameShaped) || profile.mostly(Look::kStreet))
    return kRuledOut;
  return profile.mostly(Look::kPostcode) ? 1 : 0;
}

double of_birth_dates(const Profile& profile) {
  if (profile.share(Look::kDate) >= 0.5) return look_like_birthdays(profile) ? 0.6 : 0;
  const bool are_parts = profile.are_whole_within(0, 150) || profile.are_whole_within(1850, 2100) ||
                         (profile.mostly(Look::kFraction) && profile.longest <= 6);
  return possible_if(!are_parts &&
                     (profile.are_whole_within(INT64_MIN, INT64_MAX) || profile.mostly(Look::kDigits)));
}

double of_dates(const Profile& profile) {
  return possible_if(profile.share(Look::kDate) >= 0.5);
}

template <int64_t least, int64_t most>
double of_whole_numbers(const Profile& profile) {
  return possible_if(profile.are_whole_within(least, most));
}

double of_figures(const Profile& profile) {
  return possible_if(are_figures(profile));
}

double of_coordinates(const Profile& profile) {
  return profile.mostly(Look::kCoordinatePair) ? 1.5 : of_figures(profile);
}

// Identity numbers, account numbers and the like, which may have any shape but that of a flag, a date or a
// word.
double of_codes(const Profile& profile) {
  const bool are_dates = profile.mostly(Look::kDate) && !profile.mostly(Look::kDigits);
  const bool are_words =
      profile.is_category() && (profile.longest <= 5 || profile.mostly(Look::kEverydayWords));
  const bool are_amounts = profile.mostly(Look::kFraction) && profile.shortest < 8;
  return possible_if(!are_dates && !are_words && !are_amounts && profile.longest > 2 &&
                     !profile.mostly(Look::kJson));
}

double of_identities(const Profile& profile) {
  return national_id_kind(profile, false).empty() ? of_codes(profile) : 1.6;
}

double of_keys(const Profile& profile) {
  return possible_if(!profile.mostly(Look::kJson));
}

double of_logins(const Profile& profile) {
  return possible_if(!are_flags(profile) && !profile.mostly(Look::kDate) && !profile.are_whole_within(0, 99));
}

double of_secrets(const Profile& profile) {
  return possible_if(!are_flags(profile) && profile.longest > 2 &&
                     !(profile.mostly(Look::kDate) && !profile.mostly(Look::kDigits)));
}

double of_notes(const Profile& profile) {
  if (are_figures(profile) || profile.mostly(Look::kDate) || are_flags(profile) ||
      profile.mostly(Look::kJson))
    return kRuledOut;
  return profile.share(Look::kProse) >= 0.3 ? 0.9 : 0;
}

double of_documents(const Profile& profile) {
  return profile.mostly(Look::kJson) || profile.mostly(Look::kMarkup) ? 1.4 : kRuledOut;
}

constexpr KindEvidence kEvidence[] = {
    {kEmail, "email addresses", of_identifier<Look::kEmail>},
    {kIban, "IBANs", of_identifier<Look::kIban>},
    {kSsn, "Social Security numbers", of_identifier<Look::kSsn, 9, 9>},
    {kCard, "card numbers", of_identifier<Look::kCard, 12, 19>},
    {kIp, "IP addresses", of_identifier<Look::kIp>},
    {kUuid, "UUIDs", of_identifier<Look::kUuid>},
    {kNhsNumber, "NHS numbers", of_checksum<Look::kNhsNumber, 10>},
    {kNpi, "provider identifiers", of_checksum<Look::kNpi, 10>},
    {kRouting, "routing numbers", of_checksum<Look::kRouting, 9>},
    {kPhone, "phone numbers", of_phones},
    {kFullName, "people's names", of_names<Look::kFullName>},
    {kFirstName, "given names", of_names<Look::kFirstName>},
    {kLastName, "surnames", of_names<Look::kLastName>},
    {kInitials, "initials", of_words},
    {kCompany, "companies", of_words},
    {kStreet, "addresses", of_streets},
    {kHouseNumber, "house numbers",
     [](const Profile& profile) { return possible_if(profile.longest <= 10); }},
    {kCity, "places", of_towns},
    {kCounty, "places", of_words},
    {kBirthPlace, "places of birth", of_words},
    {kRegion, "regions",
     [](const Profile& profile) {
       return are_long_and_distinct(profile) ? kRuledOut : 1.5 * profile.share(Look::kRegion);
     }},
    {kPostcode, "postcodes", of_postcodes},
    {kLatitude, "coordinates", of_figures},
    {kLongitude, "coordinates", of_figures},
    {kCoordinate, "coordinates", of_coordinates},
    {kBirthDate, "dates of birth or death", of_birth_dates},
    {kBirthYear, "years of birth",
     [](const Profile& profile) { return possible_if(are_figures(profile) && profile.longest <= 6); }},
    {kBirthMonth, "months of birth", of_whole_numbers<0, 12>},
    {kBirthDay, "days of birth", of_whole_numbers<0, 31>},
    {kAge, "ages", of_figures},
    {kLifeDate, "dates in a person's life", of_dates},
    {kSex, "sexes",
     [](const Profile& profile) {
       return profile.mostly(Look::kSex) && profile.distinct() > 1 ? 0.9
                                                                   : possible_if(profile.distinct() <= 12);
     }},
    {kIdentity, "identity numbers", of_identities},
    {kAccount, "account numbers", of_codes},
    {kPersonKey, "keys of people", of_keys},
    {kUser, "user names", of_logins},
    {kSecret, "secrets", of_secrets},
    {kPay, "pay",
     [](const Profile& profile) {
       return possible_if(are_figures(profile) && !profile.are_whole_within(0, 9));
     }},
    {kAmount, "sums of money",
     [](const Profile& profile) {
       return possible_if(are_figures(profile) && !profile.are_whole_within(1, 10));
     }},
    {kNotes, "free text", of_notes},
    {kDocument, "JSON, markup or lists", of_documents},
};

}  // namespace

std::span<const KindEvidence> kind_evidence() {
  return kEvidence;
}

bool are_long_and_distinct(const Profile& profile) {
  return profile.share(Look::kLongCode) >= 0.6 &&
         (profile.distinct_share() >= 0.5 || profile.distinct() > 60);
}

double name_share(const Profile& profile) {
  return std::max(
      {profile.share(Look::kFirstName), profile.share(Look::kLastName), profile.share(Look::kFullName)});
}

bool mentions_people(const FieldDraft& field) {
  const FieldKind named = field.clues.kind;
  return field.profile().share(Look::kHoldsName) >= 0.05 &&
         field.clues.subject != NameClues::Subject::kThing &&
         (named == kDescription || (named == kUnknown && field.profile().share(Look::kProse) >= 0.3));
}

bool look_like_names_of_things(const Profile& profile) {
  return profile.share(Look::kHasTerm) >= 0.3 && profile.share(Look::kBothNames) < 0.15 &&
         profile.share(Look::kFirstName) < 0.3 && profile.share(Look::kLastName) < 0.3;
}

bool look_like_birthdays(const Profile& profile) {
  constexpr Day kYear2000 = 10'957;
  constexpr Day kFifteenYears = 5'479;
  if (profile.share(Look::kTimeOfDay) > 0.5) return false;
  std::vector<Day> days;
  for (const std::optional<Day>& day : find_date_formats(profile, DayOrder::kUnknown, false).days) {
    if (day) days.push_back(*day);
  }
  std::ranges::sort(days);
  return days.size() >= 3 && days[days.size() / 2] < kYear2000 &&
         days[days.size() - 1 - days.size() / 10] - days[days.size() / 10] > kFifteenYears;
}

std::string_view national_id_kind(const Profile& profile, bool is_named) {
  constexpr size_t kMostTried = 100;
  // A tenth of all numbers pass a check of one digit.
  if (profile.share(Look::kLongCode) < 0.5 || profile.distinct() < (is_named ? 2 : 5)) return {};
  const auto tried = std::span(profile.examples()).first(std::min(kMostTried, profile.examples().size()));
  // Of the kinds that start with letters, only VAT numbers share them. Codes such as BK597919 are no
  // identities.
  const std::string_view start = std::string_view(tried[0].text).substr(0, 2);
  const bool share_letters = std::ranges::all_of(start, is_letter) &&
                             std::ranges::all_of(tried, [start](const Profile::Example& example) {
                               return example.text.starts_with(start);
                             });
  std::string_view best;
  double best_share = is_named ? 0.7 : 0.9;
  for (const std::string_view kind : national_id_kinds()) {
    if (share_letters && kind != "eu_vat") continue;
    const auto valid = std::ranges::count_if(
        tried, [kind](const Profile::Example& example) { return is_valid_national_id(kind, example.text); });
    const double share = static_cast<double>(valid) / static_cast<double>(tried.size());
    if (share <= best_share) continue;
    best = kind;
    best_share = share;
  }
  return best;
}

}  // namespace maskfile::init
