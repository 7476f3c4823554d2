// Three witnesses are heard in turn: values whose shape or checksum leaves no doubt, then the name, then what
// the values look like. A field that none of them explains is kept only if it cannot tell people apart.
#include "init/proposal.h"

#include <optional>

#include "base/text.h"

namespace maskfile::init {
namespace {

struct KnownKind {
  Meaning meaning;
  std::string_view algorithm;
  std::string_view what;
  std::optional<Trait> trait;  // that the algorithm needs
};

constexpr KnownKind kKnownKinds[] = {
    {Meaning::kEmail, "email", "email addresses", Trait::kEmail},
    {Meaning::kIban, "iban", "IBANs", Trait::kIban},
    {Meaning::kSsn, "us_ssn", "Social Security numbers", Trait::kSsn},
    {Meaning::kCard, "card", "card numbers", Trait::kCard},
    {Meaning::kIp, "ip", "IP addresses", Trait::kIp},
    {Meaning::kNhsNumber, "nhs_number", "NHS numbers", Trait::kNhsNumber},
    {Meaning::kNpi, "npi", "provider identifiers", Trait::kNpi},
    {Meaning::kRouting, "aba_routing", "routing numbers", Trait::kRouting},
    {Meaning::kPhone, "phone", "phone numbers", Trait::kPhone},
    {Meaning::kFirstName, "first_name", "given names", Trait::kWords},
    {Meaning::kLastName, "last_name", "surnames", Trait::kWords},
    {Meaning::kFullName, "full_name", "people's names", Trait::kWords},
    {Meaning::kRole, "full_name", "people", Trait::kWords},
    {Meaning::kCompany, "company", "companies", Trait::kWords},
    {Meaning::kStreet, "street", "addresses", Trait::kWords},
    {Meaning::kCity, "city", "places", Trait::kWords},
    {Meaning::kBirthDate, "date_shift", "dates of birth or death", Trait::kDate},
    {Meaning::kCoordinate, "noise", "coordinates", Trait::kNumber},
    {Meaning::kAmount, "noise", "sums of money", Trait::kNumber},
    {Meaning::kPostcode, "fpe", "postcodes"},
    {Meaning::kIdentity, "fpe", "identity numbers"},
    {Meaning::kAccount, "fpe", "account numbers"},
    {Meaning::kUser, "fpe", "user names"},
    {Meaning::kSecret, "redact", "secrets"},
};

constexpr bool is_checksum(Trait trait) {
  return trait == Trait::kNhsNumber || trait == Trait::kNpi || trait == Trait::kRouting;
}

Proposal with_option(Proposal proposal, std::string_view option, Json value) {
  proposal.options.add(option, std::move(value));
  return proposal;
}

Json list_of(const auto& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.add(Json::string(text));
  return list.items.size() == 1 ? list.items[0] : list;
}

Proposal scramble(const FieldFacts& facts, std::string reason) {
  constexpr size_t kLongestForFpe = 256;
  if (facts.profile.longest > kLongestForFpe) return {"redact", std::move(reason)};
  // So that a JSON number stays one.
  return {facts.is_json && facts.profile.always(Trait::kInteger) ? "integer" : "fpe", std::move(reason)};
}

Proposal shift_dates(const Profile& profile, std::string reason) {
  if (profile.has_ambiguous_dates())
    reason += "; check the order of day and month, which the values do not settle";
  Proposal proposal{"date_shift", std::move(reason)};
  const std::vector<std::string> patterns = profile.date_patterns();
  if (!patterns.empty()) proposal.options.add("format", list_of(patterns));
  if (!profile.open_dates.empty()) proposal.options.add("except", list_of(profile.open_dates));
  return proposal;
}

Proposal move_coordinates(std::string reason) {
  return with_option({"noise", std::move(reason)}, "percent", Json::count(1));
}

Proposal search_text(std::string_view reason) {
  return {"free_text", concat(reason, "; other people's names would stay, so consider redact")};
}

std::optional<Proposal> by_sure_values(const FieldFacts& facts) {
  const Profile& profile = facts.profile;

  const bool is_unexplained = facts.meaning == Meaning::kUnknown || facts.meaning == Meaning::kPlain;
  if (profile.share(Trait::kUuid) >= (is_unexplained ? 0.1 : 0.8))
    return Proposal{"uuid", "the values are UUIDs; joins between files still hold"};
  for (const KnownKind& kind : kKnownKinds) {
    if (!kind.trait || *kind.trait > Trait::kNpi) continue;
    // One number in ten passes a checksum, and any padded number may look like a phone's.
    const bool is_sure =
        is_checksum(*kind.trait)
            ? profile.share(*kind.trait) >= 0.9 && profile.distinct() >= 4
            : profile.mostly(*kind.trait) &&
                  (*kind.trait != Trait::kPhone || !profile.mostly(Trait::kNumber) ||
                   (facts.meaning == Meaning::kUnknown && profile.share(Trait::kDigits) == 0));
    if (!is_sure || (is_checksum(*kind.trait) && !is_unexplained && facts.meaning != kind.meaning)) continue;
    return Proposal{
        std::string(kind.algorithm),
        concat("the values ", is_checksum(*kind.trait) ? "pass the check of " : "look like ", kind.what)};
  }
  if (profile.mostly(Trait::kHoldsUuid) && !profile.mostly(Trait::kDocument) &&
      !profile.mostly(Trait::kProse)) {
    Proposal references{"regex", "the values refer to UUIDs, which are masked as they are elsewhere"};
    references.options.add("pattern",
                           Json::string("(?i)[a-z:/]*([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"));
    references.options.add("groups", Json::array()).add(Json::string("uuid"));
    return references;
  }
  if (profile.mostly(Trait::kDocument) && profile.longest > 2)
    return Proposal{"redact", "the values hold JSON or markup; the json algorithm can mask inside JSON"};
  return std::nullopt;
}

// Can the kind's algorithm take the values, though they do not prove the kind?
bool takes_values(const KnownKind& kind, const Profile& profile) {
  if (!kind.trait || profile.values == 0 || profile.share(*kind.trait) >= 0.5) return true;
  const auto are_digits = [&](size_t fewest, size_t most) {
    return profile.mostly(Trait::kDigits) && profile.shortest >= fewest && profile.longest <= most;
  };
  switch (kind.meaning) {
    case Meaning::kSsn:
    case Meaning::kRouting:
      return are_digits(9, 9);
    case Meaning::kNhsNumber:
    case Meaning::kNpi:
      return are_digits(10, 10);
    case Meaning::kCard:
      return are_digits(12, 19);
    case Meaning::kPhone:
      return !profile.mostly(Trait::kWords) && profile.longest >= 7;
    default:
      return false;
  }
}

std::optional<Proposal> by_name(const FieldFacts& facts) {
  const Profile& profile = facts.profile;
  if (facts.meaning == Meaning::kNotes && !profile.always(Trait::kNumber) && !profile.always(Trait::kDate))
    return search_text("the name suggests free text");
  for (const KnownKind& kind : kKnownKinds) {
    if (kind.meaning != facts.meaning) continue;
    const std::string reason = concat("the name suggests ", kind.what);
    // Such as account_opened.
    const bool is_event = kind.meaning != Meaning::kBirthDate && profile.always(Trait::kDate) &&
                          profile.share(Trait::kDigits) == 0;
    if (is_event || (kind.meaning == Meaning::kAmount && !takes_values(kind, profile))) return std::nullopt;
    if (kind.meaning == Meaning::kRole && !takes_values(kind, profile)) return std::nullopt;
    if (!takes_values(kind, profile)) {
      if (profile.mostly(Trait::kCoordinate)) return move_coordinates(reason);
      const bool is_year = kind.meaning == Meaning::kBirthDate && profile.always(Trait::kDigits) &&
                           profile.shortest == 4 && profile.longest == 4;
      return is_year ? with_option({"noise", reason}, "percent", Json::number("0.1"))
                     : scramble(facts, reason);
    }
    if (kind.meaning == Meaning::kBirthDate) return shift_dates(profile, reason);
    if (kind.meaning == Meaning::kCoordinate) return move_coordinates(reason);
    return kind.algorithm == "fpe" ? scramble(facts, reason) : Proposal{std::string(kind.algorithm), reason};
  }
  return std::nullopt;
}

std::optional<Proposal> by_likeness(const FieldFacts& facts) {
  const Profile& profile = facts.profile;
  if (profile.share(Trait::kStreet) >= 0.4) return Proposal{"street", "the values look like addresses"};
  // The built-in lists hold only the commonest names, and some of those are also ordinary words.
  const bool is_explained = facts.meaning == Meaning::kPlain || facts.meaning == Meaning::kDescription;
  const double enough = facts.meaning == Meaning::kRegion ? 2 : is_explained ? 0.7 : 0.3;
  if (profile.share(Trait::kFullName) >= enough)
    return Proposal{"full_name", "the values look like people's names"};
  const double firsts = profile.share(Trait::kFirstName);
  const double lasts = profile.share(Trait::kLastName);
  if (std::max(firsts, lasts) >= enough && (!is_explained || profile.distinct() >= 10)) {
    return firsts >= lasts ? Proposal{"first_name", "the values look like given names"}
                           : Proposal{"last_name", "the values look like surnames"};
  }
  if (profile.share(Trait::kProse) >= 0.3 || (profile.spans_lines && facts.meaning != Meaning::kUnknown))
    return search_text("the values are free text");
  if (profile.holds_identifier && facts.meaning != Meaning::kUnknown)
    return search_text("some values hold an email address, a card number or the like");
  if (facts.meaning == Meaning::kDescription && profile.share(Trait::kWords) != 0)
    return search_text("the name suggests free text");
  return std::nullopt;
}

// For a field whose name says nothing.
Proposal in_doubt(const FieldFacts& facts) {
  constexpr size_t kLongestCode = 3;
  constexpr size_t kMostCategories = 12;
  const Profile& profile = facts.profile;
  if (profile.values == 0) return {"fpe", "in doubt: it was always empty"};
  if (profile.share(Trait::kDate) >= 0.5)
    return shift_dates(profile, "in doubt: the dates could be birthdays");
  if (profile.mostly(Trait::kCoordinate))
    return move_coordinates("in doubt: the numbers could be coordinates");
  if (profile.sum) {
    const bool is_measure = profile.longest <= 4 || profile.share(Trait::kFraction) > 0;
    return is_measure && profile.share(Trait::kPhone) == 0
               ? Proposal{}
               : scramble(facts, "in doubt: the numbers are long enough to identify someone");
  }
  const bool repeats = profile.distinct() <= kMostCategories && profile.examined() >= 4 * profile.distinct();
  const bool is_category = repeats && ((profile.always(Trait::kLowerCase) && profile.longest <= 24) ||
                                       profile.always(Trait::kWebAddress));
  const bool is_code = profile.longest <= kLongestCode && profile.share(Trait::kCapitalised) == 0;
  const bool is_harmless = is_category || is_code || profile.always(Trait::kSignsOnly);
  return is_harmless && !profile.holds_identifier && !profile.spans_lines
             ? Proposal{}
             : scramble(facts, "in doubt: nothing shows that the values are harmless");
}

Proposal choose_rule(const FieldFacts& facts) {
  const Profile& profile = facts.profile;
  // A lone letter in a name field is an initial, and an amount may happen to be 0.
  const bool could_be_flag = !is_person(facts.meaning) && facts.meaning != Meaning::kAmount &&
                             (facts.meaning <= Meaning::kRegion || profile.share(Trait::kDigits) == 0);
  if (could_be_flag && profile.always(Trait::kBoolean) && profile.longest <= 5) return {};
  for (const auto witness : {by_sure_values, by_name, by_likeness}) {
    if (std::optional<Proposal> proposal = witness(facts)) return *proposal;
  }
  constexpr size_t kLongestSerial = 6;
  if (facts.is_person_key && !(profile.sum && profile.longest <= kLongestSerial)) {
    return scramble(
        facts, "in doubt: a person's key may be a login or an identity number; mask it alike in every file");
  }
  const bool is_unexplained = facts.meaning == Meaning::kUnknown ||
                              (facts.meaning == Meaning::kAmount && !profile.always(Trait::kDate));
  return is_unexplained ? in_doubt(facts) : Proposal{};
}

}  // namespace

bool Proposal::is_infallible() const {
  return is_among(algorithm, "redact first_name last_name street city company");
}

bool Proposal::is_worth_seeking() const {
  return is_among(algorithm,
                  "first_name last_name full_name street fpe integer phone us_ssn nhs_number date_shift");
}

Proposal propose_rule(const FieldFacts& facts) {
  constexpr size_t kEmailWidth = 28;
  Proposal proposal = choose_rule(facts);
  if (facts.width != 0 && facts.width < kEmailWidth && proposal.algorithm == "email")
    proposal = {"fpe", proposal.reason + ", but the field is too narrow for made-up ones"};
  const bool may_outgrow = facts.width != 0 && is_among(proposal.algorithm, "noise ip date_shift free_text");
  proposal.needs_fallback = facts.profile.values == 0 || may_outgrow;
  return proposal;
}

}  // namespace maskfile::init
