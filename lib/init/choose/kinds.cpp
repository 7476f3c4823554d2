// Each kind gets a score for each field: what the name says for or against it, plus what the values say, plus
// what the neighbours say. The highest wins, if it reaches kEnough. So `Rock` under `genre` is no surname,
// while a column of valid cards is one whatever it is called. Fields are judged twice: alone, and then beside
// the others as those were first judged.
#include "init/choose/kinds.h"

#include <algorithm>

#include "base/text.h"
#include "init/choose/evidence.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

using enum FieldKind;
using Subject = NameClues::Subject;

constexpr double kEnough = 0.55;
constexpr double kSure = 0.85;

bool is_name(FieldKind kind) {
  return kind >= kFirstName && kind <= kFullName;
}

bool shows_people(FieldKind kind) {
  return (kind >= kFirstName && kind <= kAge && kind != kCompany) || kind == kSex || kind == kBirthPlace ||
         (kind >= kSsn && kind <= kPay && kind != kUuid && kind != kRouting);
}

bool look_like_logins(const Profile& profile) {
  return profile.always(Look::kOneWord) && profile.mostly(Look::kWords) &&
         profile.share(Look::kNameShaped) < 0.2 &&
         profile.share(Look::kFirstName) + profile.share(Look::kLastName) < 0.5 &&
         !profile.mostly(Look::kEverydayWords);
}

// What a name may also mean, if the values rule out what it says: `birth_day` above 1 to 31.
bool is_second_meaning(FieldKind named, FieldKind kind, const Profile& profile) {
  switch (named) {
    case kBirthDate:
      return kind == (profile.are_whole_within(0, 12)   ? kBirthMonth
                      : profile.are_whole_within(0, 31) ? kBirthDay
                                                        : kBirthYear) &&
             !profile.always(Look::kBoolean);
    case kBirthYear:
    case kBirthMonth:
    case kBirthDay:
    case kAge:
      return kind == kBirthDate && profile.mostly(Look::kDate);
    case kStreet:
      return kind == kHouseNumber && profile.mostly(Look::kDigits) && profile.longest <= 5;
    case kCard:
    case kIban:
    case kRouting:
      return kind == kAccount;
    case kSsn:
    case kNhsNumber:
    case kNpi:
      return kind == kIdentity;
    case kUser:
      return kind == kFullName && profile.share(Look::kFullName) >= 0.6;
    case kRole:
      if (kind == kUser) return look_like_logins(profile);
      return kind == kPersonKey &&
             (profile.mostly(Look::kLongCode) || (profile.mostly(Look::kDigits) && profile.longest > 2));
    default:
      return false;
  }
}

// For a name such as `name` or `owner`, which leaves it to the values whether they are people's names.
double weak_name_score(const FieldDraft& field, FieldKind kind) {
  const Profile& profile = field.profile();
  const double listed =
      profile.share(Look::kFirstName) + profile.share(Look::kLastName) + profile.share(Look::kFullName);
  if (profile.share(Look::kCountry) > 0.5 || profile.share(Look::kRegion) > 0.5) return -2;
  if (field.clues.kind == kRole && look_like_logins(profile)) return -0.5;
  const double other = profile.share(Look::kEverydayWords) + profile.share(Look::kOrganisation);
  // A firm has few drivers or doctors, and they may be called Rose or Ngozi.
  const bool may_be_staff = field.clues.kind == kRole && profile.mostly(Look::kCapitalised) &&
                            profile.mostly(Look::kNameShaped) && profile.share(Look::kHasTerm) < 0.2;
  const bool are_labels = profile.is_category() && listed < 0.2 && !field.clues.is_just_name;
  const double score =
      may_be_staff ? 0.6 : 0.6 - (other > 0.5 && listed < 0.3 ? 0.8 * other : 0) - (are_labels ? 0.5 : 0);
  // `full_name` suits a lone given name too, so the values must do better than that.
  return kind == kFullName ? score : score - 0.4;
}

double name_score(const FieldDraft& field, FieldKind kind) {
  const FieldKind named = field.clues.kind;
  const bool is_weak = field.clues.is_weak;
  if (is_name(kind) && is_weak && (named == kFullName || named == kRole)) return weak_name_score(field, kind);
  // A plain name settles which sort of name or place it is.
  if (named == kind) return is_weak ? 0.6 : is_name(kind) || is_town(kind) || kind == kStreet ? 1.5 : 1;
  if (is_second_meaning(named, kind, field.profile()) && !(is_weak && named == kStreet))
    return is_weak ? 0.56 : 0.9;
  if (named == kUnknown || (is_name(named) && is_name(kind))) return 0;
  if (kind == kNotes || kind == kDocument) return 0;
  if (named == kSecret && !is_weak && kind != kUuid) return kRuledOut;
  if (may_look_like_names(named) && (is_name(kind) || kind == kCity)) return is_weak ? -0.5 : -2;
  // A key may well be a phone number or an identity number, and an event a birth.
  if (is_weak || named == kPersonKey || named == kAccount) return -0.2;
  return is_name(kind) && field.profile().distinct() >= 10 ? -0.5 : -0.7;
}

bool may_name_things(const FieldDraft& field) {
  const bool is_open = field.clues.kind == kUnknown || (field.clues.is_just_name && field.clues.is_weak);
  return is_open && look_like_names_of_things(field.profile());
}

class KindJudge {
 public:
  KindJudge(std::vector<FieldDraft>& fields, TableFacts& table) : fields_(fields), table_(table) {
    scores_.reserve(fields.size());
    for (const FieldDraft& field : fields) {
      std::vector<double>& of_values = scores_.emplace_back();
      for (const KindEvidence& evidence : kind_evidence())
        of_values.push_back(field.profile().values == 0 ? 0 : evidence.of_values(field.profile()));
    }
  }

  void run() {
    for (size_t i = 0; i < fields_.size(); ++i) judge(i);
    learn_about_table();
    for (size_t i = 0; i < fields_.size(); ++i) judge(i);
    for (const FieldDraft& field : fields_) {
      table_.has_people = table_.has_people || shows_people(field.kind);
      table_.has_birth_date = table_.has_birth_date || (field.kind == kBirthDate && !field.clues.is_death);
    }
    const auto are_listed = [&](FieldKind kind) {
      return std::ranges::any_of(fields_, [kind](const FieldDraft& field) {
        return field.kind == kind && name_share(field.profile()) >= 0.3;
      });
    };
    table_.knows_names = are_listed(kFullName) || (are_listed(kFirstName) && seen(kLastName));
  }

 private:
  void learn_about_table() {
    const NameClues of_table = clues_of_name(table_.name);
    table_.has_people = table_.has_people || of_table.is_of_person();
    table_.has_things = table_.has_things || of_table.subject == Subject::kThing;
    for (const FieldDraft& field : fields_) {
      first_kinds_.push_back(field.proposal.is_unsure && is_name(field.kind) && field.clues.is_just_name
                                 ? kUnknown
                                 : field.kind);
      table_.has_people = table_.has_people || (shows_people(field.kind) && !field.proposal.is_unsure &&
                                                !(is_name(field.kind) && may_name_things(field)));
      table_.has_things =
          table_.has_things || field.clues.subject == Subject::kThing || field.clues.kind == kDescription;
      kinds_seen_.set(static_cast<size_t>(first_kinds_.back()));
    }
    const auto legible =
        std::ranges::count_if(fields_, [](const FieldDraft& field) { return field.clues.is_legible; });
    table_.is_legible = 4 * legible >= 3 * std::ssize(fields_);
    // A name and coordinates, with nothing personal, make a list of places.
    table_.has_things =
        table_.has_things ||
        (seen(kLatitude) && seen(kLongitude) && !table_.has_people &&
         std::ranges::any_of(fields_, [](const FieldDraft& field) { return field.clues.is_just_name; }));
  }

  bool seen(FieldKind kind) const { return kinds_seen_.test(static_cast<size_t>(kind)); }
  FieldKind kind_at(size_t place) const {
    return place < first_kinds_.size() ? first_kinds_[place] : kUnknown;
  }
  bool is_beside(size_t at, FieldKind kind) const {
    return kind_at(at - 1) == kind || kind_at(at + 1) == kind;
  }

  bool has_sibling(size_t at, FieldKind kind) const {
    return seen(kind) && std::ranges::any_of(fields_, [&](const FieldDraft& other) {
             return &other != &fields_[at] && other.clues.kind == kind &&
                    other.clues.owner == fields_[at].clues.owner;
           });
  }

  // `Name` beside `Vorname` is a surname, and `nome` beside `cognome` a given name.
  double sibling_score(size_t at, FieldKind kind) const {
    const FieldDraft& field = fields_[at];
    const bool has_first = has_sibling(at, kFirstName);
    const bool has_last = has_sibling(at, kLastName);
    if (has_first != has_last && field.profile().share(Look::kFullName) < 0.6)
      return kind == (has_first ? kLastName : kFirstName) ? 2 : 0;
    if (has_first != has_last && kind == (has_first ? kLastName : kFirstName))
      return (field.clues.languages & language_bit("en")) == 0 ? 2 : 0;
    return 0;
  }

  double neighbour_score(size_t at, FieldKind kind) const {
    if (first_kinds_.empty()) return 0;
    const FieldDraft& field = fields_[at];
    const Profile& profile = field.profile();
    const bool is_unnamed = field.clues.kind == kUnknown;
    const bool is_proper =
        is_unnamed && profile.mostly(Look::kNameShaped) && !profile.mostly(Look::kEverydayWords);
    const bool is_bare_number =
        field.clues.kind == kThingKey && field.clues.is_weak && field.clues.owner.empty();
    if (is_name(kind)) {
      if (!table_.has_people && table_.has_things && may_name_things(field)) return kRuledOut;
      // Names that no list has are still no catalogue's, whose names hold everyday words, digits or places.
      const bool are_all_proper =
          profile.share(Look::kNameShaped) >= 0.9 && profile.share(Look::kHasEverydayWord) < 0.25 &&
          profile.share(Look::kTown) < 0.3 && clues_of_name(table_.name).subject != Subject::kThing;
      double score = table_.has_people ? 0.1 : table_.has_things && !are_all_proper ? -0.3 : 0;
      if (field.clues.is_just_name) score += sibling_score(at, kind);
      // In many languages the word for a given name also heads whole names.
      if (kind == kFullName && field.clues.kind == kFirstName && !seen(kLastName) &&
          profile.share(Look::kFullName) >= 0.5 && profile.share(Look::kOneWord) < 0.1)
        score += 1.5;
      if (is_proper && kind != kFullName && !seen(kind) &&
          is_beside(at, kind == kLastName ? kFirstName : kLastName))
        score += 0.6;
      // A table's people have one name each, so a second column of unexplained words is more likely something
      // else.
      if (is_unnamed && field.clues.has_words && seen(kind) && kind_at(at) != kind) score -= 0.2;
      return score;
    }
    switch (kind) {
      case kCity:
        return is_proper &&
                       (kind_at(at - 1) == kStreet || is_beside(at, kPostcode) ||
                        kind_at(at + 1) == kRegion) &&
                       !profile.is_category()
                   ? 0.6
                   : 0;
      case kPostcode:
        return is_unnamed && profile.mostly(Look::kDigits) && profile.longest == 5 && profile.shortest >= 4 &&
                       (is_beside(at, kCity) || kind_at(at - 1) == kRegion || kind_at(at - 1) == kStreet)
                   ? 0.7
                   : 0;
      case kHouseNumber:
        return (is_bare_number || is_unnamed) && kind_at(at - 1) == kStreet && profile.longest <= 5 &&
                       profile.mostly(Look::kDigits) && !profile.is_category() && profile.shortest < 4
                   ? 0.8
                   : 0;
      case kCoordinate:
        return is_unnamed && profile.mostly(Look::kCoordinate) &&
                       (!field.clues.has_words || pairs_up(at) ||
                        (table_.has_people && field.name.ends_with("[*]")))
                   ? 0.6
                   : 0;
      case kBirthDate:
        return !table_.has_people && table_.has_things         ? -0.1
               : seen(kBirthDate) && kind_at(at) != kBirthDate ? -0.2
               : field.clues.is_weak                           ? 0.2
                                                               : 0;
      case kPhone:
        return table_.has_people && is_unnamed ? 0.15 : 0;
      case kPersonKey:
        // The `id` of `customers`, which must stay equal to the `customer_id` of other files.
        return is_bare_number && clues_of_name(table_.name).is_of_person() &&
                       (field.surveyed->hints.is_key || (at == 0 && profile.distinct_share() == 1))
                   ? 1
                   : 0;
      default:
        return 0;
    }
  }

  bool pairs_up(size_t at) const {
    const auto is_unnamed_coordinate = [&](size_t place) {
      return place < fields_.size() && fields_[place].clues.kind == kUnknown &&
             fields_[place].profile().mostly(Look::kCoordinate);
    };
    return is_unnamed_coordinate(at - 1) != is_unnamed_coordinate(at + 1) && !is_unnamed_coordinate(at - 2) &&
           !is_unnamed_coordinate(at + 2);
  }

  void judge(size_t at) {
    FieldDraft& field = fields_[at];
    const FieldKind named = field.clues.kind;
    field.kind = named <= kDescription && named != kSex && named != kRegion ? named : kUnknown;
    field.proposal = {};
    if (field.surveyed->is_envelope || field.surveyed->is_tag) {
      field.kind = kPlain;
      return;
    }
    double best = kEnough;
    for (size_t i = 0; i < kind_evidence().size(); ++i) {
      const KindEvidence& evidence = kind_evidence()[i];
      const double of_name = name_score(field, evidence.kind);
      const double of_values = scores_[at][i];
      const double score = of_name + of_values + neighbour_score(at, evidence.kind);
      if (score <= best) continue;
      best = score;
      field.kind = evidence.kind;
      const std::string_view source = of_name > 0 && of_values > 0.3 ? "the name and the values suggest "
                                      : of_name > 0                  ? "the name suggests "
                                      : of_values >= kEnough         ? "the values look like "
                                                                     : "its neighbours suggest ";
      field.proposal = {.reason = concat(source, evidence.what), .is_unsure = score < kSure};
    }
  }

  std::vector<FieldDraft>& fields_;
  TableFacts& table_;
  std::vector<std::vector<double>> scores_;  // by field and kind, of the values
  std::vector<FieldKind> first_kinds_;
  std::bitset<static_cast<size_t>(kDocument) + 1> kinds_seen_;
};

}  // namespace

void judge_kinds(std::vector<FieldDraft>& fields, TableFacts& table) {
  KindJudge(fields, table).run();
}

}  // namespace maskfile::init
