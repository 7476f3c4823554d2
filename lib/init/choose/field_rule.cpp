#include "init/choose/field_rule.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "init/choose/evidence.h"
#include "init/choose/nested_rules.h"
#include "init/choose/unexplained.h"

namespace maskfile::init {
namespace {

using enum FieldKind;

// The kinds whose algorithm needs no option.
constexpr std::pair<FieldKind, std::string_view> kAlgorithmOfKind[] = {{kEmail, "email"},
                                                                       {kIban, "iban"},
                                                                       {kSsn, "us_ssn"},
                                                                       {kCard, "card"},
                                                                       {kIp, "ip"},
                                                                       {kUuid, "uuid"},
                                                                       {kNhsNumber, "nhs_number"},
                                                                       {kNpi, "npi"},
                                                                       {kRouting, "aba_routing"},
                                                                       {kFirstName, "first_name"},
                                                                       {kLastName, "last_name"},
                                                                       {kFullName, "full_name"},
                                                                       {kCompany, "company"},
                                                                       {kStreet, "street"},
                                                                       {kCity, "city"},
                                                                       {kCounty, "city"},
                                                                       {kBirthPlace, "city"},
                                                                       {kPay, "noise"},
                                                                       {kAmount, "noise"}};

Proposal move_coordinates(const FieldDraft& field, std::string reason) {
  const auto within = [&](int64_t limit) {
    return std::ranges::all_of(field.profile().examples(), [&](const Profile::Example& example) {
      return std::abs(std::strtod(example.text.c_str(), nullptr)) <= static_cast<double>(limit);
    });
  };
  if (field.profile().mostly(Look::kCoordinatePair)) {
    // Either may be the latitude, so one that could be stays within its bounds.
    Proposal either = bounded_noise("", "1", "-90", "90");
    either.on_invalid = bounded_noise("", "1", "-180", "180").nested_rule();
    Json groups = Json::array();
    groups.items.assign(2, either.nested_rule());
    return Proposal{"regex", std::move(reason)}
        .with("pattern", R"((?:POINT)?[ (\[]*(-?[0-9.]+)[,; ]+(-?[0-9.]+)[ )\]]*)")
        .with("groups", std::move(groups));
  }
  if (field.kind != kLongitude && within(90)) return bounded_noise(std::move(reason), "1", "-90", "90");
  if (within(180)) return bounded_noise(std::move(reason), "1", "-180", "180");
  return Proposal{"noise", std::move(reason)}.with("percent", Json::count(1));
}

// The area code stays, unless that would leave too little to mask.
Proposal mask_phones(const Profile& profile, std::string reason) {
  const auto is_long = [](const Profile::Example& example) {
    return std::ranges::count_if(example.text, is_digit) >= 9;
  };
  Proposal proposal{"phone", std::move(reason)};
  if (2 * static_cast<size_t>(std::ranges::count_if(profile.examples(), is_long)) >=
      profile.examples().size())
    proposal.with("keep_first", Json::count(3));
  return proposal;
}

Proposal mask_identities(const FieldDraft& field, std::string reason) {
  const std::string_view kind = national_id_kind(field.profile(), field.clues.kind == kIdentity);
  if (kind.empty()) return scramble(field, std::move(reason));
  return Proposal{"national_id", concat(reason, ", and they pass the check of this kind")}.with("kind", kind);
}

Proposal mask_secrets(const FieldDraft& field, std::string reason) {
  const Profile& profile = field.profile();
  if (profile.always(Look::kDigits))
    return {field.surveyed->is_json_number ? "integer" : "fpe", std::move(reason)};
  return profile.always(Look::kHex) ? scramble(field, std::move(reason))
                                    : Proposal{"redact", std::move(reason)};
}

// Places, firms and money say something of a person only where there is one.
bool matters_only_for_people(const FieldDraft& field, const TableFacts& table) {
  const bool is_place =
      field.kind == kCity || field.kind == kCounty || (field.kind >= kPostcode && field.kind <= kCoordinate);
  if (is_place) return table.has_things || (field.kind <= kCounty && field.clues.kind == field.kind);
  if (field.kind == kNotes)
    return field.clues.kind != kNotes && table.has_things && !field.profile().holds_identifier &&
           !mentions_people(field);
  return field.kind == kCompany || field.kind == kLifeDate || (field.kind == kAmount && table.has_things);
}

Proposal rule_of_kind(const FieldDraft& field, const TableFacts& table) {
  const Profile& profile = field.profile();
  const std::string& reason = field.proposal.reason;
  if (!table.has_people && matters_only_for_people(field, table))
    return Proposal{.reason = concat(reason, ", but no field seems to be about people")}.unsure(field.kind !=
                                                                                                kLifeDate);
  for (const auto& [kind, algorithm] : kAlgorithmOfKind) {
    if (kind == field.kind) return {std::string(algorithm), reason};
  }
  switch (field.kind) {
    case kPhone:
      return mask_phones(profile, reason);
    case kBirthDate:
    case kLifeDate:
      return shift_dates(field, table, reason);
    case kBirthYear:
      return Proposal{"noise", reason}.with("percent", Json::number("0.1"));
    case kBirthMonth:
      return bounded_noise(reason, "100", "1", "12");
    case kBirthDay: {
      Proposal day = bounded_noise(reason, "100", "1", "28");  // which every month has
      day.on_invalid = Proposal{"clamp"}.with("max", Json::count(28)).nested_rule();
      return day;
    }
    case kLatitude:
    case kLongitude:
    case kCoordinate:
      return move_coordinates(field, reason);
    case kPostcode:
      return profile.mostly(Look::kNotAscii) || field.surveyed->is_json_number ? scramble(field, reason)
                                                                               : Proposal{"fpe", reason};
    case kIdentity:
      return mask_identities(field, reason);
    case kInitials:
    case kHouseNumber:
    case kAccount:
    case kUser:
      return scramble(field, reason);
    case kPersonKey:
      return scramble(field, "a person's key leads to that person; mask it alike in every file");
    case kSecret:
      return mask_secrets(field, reason);
    case kNotes:
      return rule_for_text(field, table);
    case kDocument:
      return rule_for_document(field, table);
    case kSex:
    case kRegion:
    case kAge:
      return profile.holds_identifier ? rule_for_unexplained(field, table) : Proposal{.reason = reason};
    default:
      return rule_for_unexplained(field, table);
  }
}

}  // namespace

std::string_view common_prefix(const Profile& profile) {
  if (profile.distinct() < 3) return {};
  const std::string_view first = profile.examples()[0].text;
  const std::string_view prefix = first.substr(0, std::ranges::find_if_not(first, is_letter) - first.begin());
  const bool is_common = std::ranges::all_of(profile.examples(), [&](const Profile::Example& example) {
    const std::string_view rest =
        std::string_view(example.text).substr(std::min(prefix.size(), example.text.size()));
    return example.text.starts_with(prefix) && !rest.empty() && !is_letter(rest[0]) &&
           std::ranges::any_of(rest, is_digit);
  });
  return is_common && !looks_of(prefix).has(Look::kFirstName) && !looks_of(prefix).has(Look::kLastName)
             ? prefix
             : std::string_view();
}

Proposal bounded_noise(std::string reason, const char* percent, const char* min, const char* max) {
  Proposal proposal = Proposal{"noise", std::move(reason)}.with("percent", Json::number(percent));
  proposal.if_invalid = {proposal};
  return proposal.with("min", Json::number(min)).with("max", Json::number(max));
}

Proposal scramble(const FieldDraft& field, std::string reason) {
  constexpr size_t kLongestForFpe = 256;
  const Profile& profile = field.profile();
  if (profile.longest > kLongestForFpe) return {"redact", std::move(reason)};
  const bool is_number =
      field.surveyed->is_json_number || field.surveyed->hints.type == ColumnHints::Type::kInteger;
  const bool is_padded = profile.share(Look::kInteger) < profile.share(Look::kDigits);
  if ((is_number && profile.values == 0) || (profile.are_whole_within(INT64_MIN, INT64_MAX) &&
                                             (is_number || (!is_padded && profile.mostly(Look::kDigits))))) {
    // A bound changes only the numbers that are as long as it is.
    Proposal whole{"integer", std::move(reason)};
    if (profile.longest == 10 && profile.are_whole_within(INT32_MIN, INT32_MAX))
      whole.with("max", Json::count(INT32_MAX));
    if (profile.longest == 19) whole.with("max", Json::count(INT64_MAX));
    return whole;
  }
  if (is_number && profile.sum)
    return {profile.share(Look::kFraction) == 0 ? "integer" : "noise", std::move(reason)};
  Proposal proposal{"fpe", std::move(reason)};
  const size_t prefix = common_prefix(profile).size();
  // C00123456 is no hex, though it could be.
  const bool has_inner_letters = std::ranges::any_of(profile.examples(), [](const Profile::Example& example) {
    return std::any_of(example.text.begin() + 1, example.text.end(), is_letter);
  });
  if (profile.always(Look::kHex) && profile.share(Look::kDialable) < 0.5 &&
      profile.share(Look::kDigits) < 0.5 && prefix == 0 && has_inner_letters)
    return proposal.with("alphabet", "hex");
  if (profile.share(Look::kNotAscii) != 0) proposal.with("alphabet", "unicode");
  if (prefix != 0) proposal.with("keep_first", Json::count(prefix));
  return proposal;
}

Proposal shift_dates(const FieldDraft& field, const TableFacts& table, std::string reason) {
  const Profile& profile = field.profile();
  const DateFormats formats = find_date_formats(profile, table.day_order, true);
  if (formats.order_is_guessed)
    reason += "; check the order of day and month, which the values do not settle";
  Proposal proposal{"date_shift", std::move(reason)};
  proposal.is_unsure = formats.order_is_guessed;
  if (!formats.patterns.empty()) proposal.with("format", text_or_list(formats.patterns));
  if (field.surveyed->is_json_number &&
      (formats.patterns.empty() || !formats.patterns[0].starts_with("epoch")))
    proposal.with("keep_numbers", Json::boolean(true));
  std::set<std::string> placeholders = profile.placeholder_dates;
  if (std::ranges::count(profile.examples(), "0", &Profile::Example::text) != 0) placeholders.insert("0");
  if (!placeholders.empty()) proposal.with("except", text_or_list(placeholders));
  if (!formats.other_order.empty()) {
    Proposal other = Proposal{"date_shift"}.with("format", text_or_list(formats.other_order));
    other.on_invalid = Json::string("redact");
    proposal.on_invalid = other.nested_rule();
  }
  return proposal;
}

Proposal search_text(std::string_view reason) {
  return {"free_text", concat(reason, "; some names will slip through, so consider redact")};
}

Proposal propose_rule(const FieldDraft& field, const TableFacts& table) {
  const SurveyedField& surveyed = *field.surveyed;
  const Profile& profile = field.profile();
  if (surveyed.is_tag || surveyed.is_envelope) return {};
  if (surveyed.is_opaque)
    return Proposal{"redact",
                    "its keys are data or its shape varies; keys are never masked, so consider dropping it"}
        .unsure();
  if (surveyed.hints.type == ColumnHints::Type::kBoolean || surveyed.hints.type == ColumnHints::Type::kEnum)
    return {};
  // A lone letter in a name field is an initial.
  const bool may_be_initials = (is_person(field.kind) || field.kind == kInitials) && profile.longest == 1;
  if (profile.always(Look::kBoolean) && (profile.share(Look::kDigits) == 0 || field.kind <= kDescription) &&
      !may_be_initials && (!is_person(field.kind) || profile.distinct() <= 2))
    return {};
  if (std::optional<Proposal> nested = rule_for_parts(field, table)) return std::move(*nested);
  Proposal proposal = rule_of_kind(field, table);
  return proposal.unsure(field.proposal.is_unsure && !proposal.keeps());
}

}  // namespace maskfile::init
