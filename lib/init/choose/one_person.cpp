#include "init/choose/one_person.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace maskfile::init {
namespace {

using enum FieldKind;

// In JSON, the object that holds a person's fields. A change feed's two images of a row each have their own
// key.
bool is_within_reach(const FieldDraft& key, const FieldDraft& field, const TableFacts& table) {
  if (!table.has_paths) return true;
  std::string_view holder = key.name;
  for (size_t dot = holder.rfind('.');
       dot != holder.npos && (holder.size() - dot <= 2 || holder[dot + 1] == '"'); dot = holder.rfind('.'))
    holder = holder.substr(0, dot);  // past `.S` and `."$oid"`
  return field.name.starts_with(holder.substr(0, holder.rfind('.') + 1));
}

// Is there a key wherever `field` has a value, and always the same value under one key?
bool goes_with(const FieldDraft& key, const FieldDraft& field, bool must_decide) {
  const std::vector<std::string_view> keys = key.profile().by_record(kComparedRecords);
  const std::vector<std::string_view> values = field.profile().by_record(kComparedRecords);
  std::map<std::string_view, std::string_view> by_key;
  for (size_t i = 0; i < kComparedRecords; ++i) {
    if (values[i].empty()) continue;
    if (keys[i].empty() || (must_decide && by_key.try_emplace(keys[i], values[i]).first->second != values[i]))
      return false;
  }
  return key.profile().values != 0 && key.profile().values >= field.profile().values;
}

// Does the same person come in several records, under different keys?
bool is_key_of_records(const FieldDraft& key, const std::vector<FieldDraft>& fields) {
  return std::ranges::any_of(fields, [&](const FieldDraft& other) {
    return other.kind == kBirthDate && !other.clues.is_death && other.profile().examples().size() >= 10 &&
           other.profile().distinct_share() < 0.7 && key.profile().distinct_share() > 0.95 &&
           key.kind != kPersonKey;
  });
}

void shift_by_key(FieldDraft& field, const FieldDraft* key, const TableFacts& table) {
  if (key == nullptr || !goes_with(*key, field, false)) return;
  Proposal alone = field.proposal;
  field.proposal.with("by", operand_for(key->name, table.has_paths));
  if (!field.proposal.on_invalid.is_null()) return;
  // For a record that has no key.
  Proposal scrambled{"fpe"};
  scrambled.on_invalid = Json::string("redact");
  alone.on_invalid = field.surveyed->hints.type == ColumnHints::Type::kDate ? Json::string("blank")
                                                                            : scrambled.nested_rule();
  field.proposal.on_invalid = alone.nested_rule();
}

void move_dates_together(std::vector<FieldDraft>& fields, const TableFacts& table) {
  for (FieldDraft& field : fields) {
    if (field.proposal.algorithm != "date_shift" || !field.is_single()) continue;
    const auto birth = std::ranges::find_if(fields, [&](const FieldDraft& other) {
      return other.kind == kBirthDate && !other.clues.is_death && other.is_single() &&
             other.profile().values != 0 && is_within_reach(other, field, table);
    });
    const FieldDraft& anchor = birth == fields.end() ? field : *birth;
    const FieldDraft* key = person_key_for(anchor, fields, table);
    // With no key, dates that move by the day of birth still keep their intervals.
    const bool has_others = std::ranges::count(fields, "date_shift", [](const FieldDraft& other) {
                              return other.proposal.algorithm;
                            }) > 1;
    shift_by_key(field, key == nullptr && birth != fields.end() && has_others ? &*birth : key, table);
  }
}

void give_names_their_sex(std::vector<FieldDraft>& fields, const TableFacts& table) {
  for (FieldDraft& field : fields) {
    if ((field.proposal.algorithm != "first_name" && field.proposal.algorithm != "full_name") ||
        !field.is_single())
      continue;
    const auto sex = std::ranges::find_if(fields, [&](const FieldDraft& other) {
      if (other.kind != kSex || !other.is_single() || other.profile().share(Look::kSex) < 0.5) return false;
      if (other.clues.owner == field.clues.owner) return true;
      // `customer_name` goes with `gender` only if no other name does, and `doctor_name` must not.
      return other.clues.owner.empty() &&
             &field == &*std::ranges::find_if(fields,
                                              [](const FieldDraft& name) {
                                                return name.kind == kFirstName || name.kind == kFullName;
                                              }) &&
             std::ranges::none_of(fields, [&](const FieldDraft& name) {
               return is_person(name.kind) && name.clues.owner != field.clues.owner;
             });
    });
    if (sex != fields.end()) field.proposal.with("sex", operand_for(sex->name, table.has_paths));
  }
  // All the names of one owner must take the same way, or they would not agree.
  for (FieldDraft& field : fields) {
    for (const FieldDraft& other : fields) {
      const Json* sex = other.proposal.options.find("sex");
      if (sex != nullptr && &other != &field && other.clues.owner == field.clues.owner && field.is_single() &&
          (field.proposal.algorithm == "first_name" || field.proposal.algorithm == "full_name")) {
        field.proposal.with("sex", *sex);
      }
    }
  }
}

// Would the field's value identify someone, if it stood in a note?
bool is_worth_seeking(const FieldDraft& field) {
  constexpr std::string_view kAlgorithms[] = {
      "first_name", "last_name",  "full_name",   "street",     "fpe",  "integer", "phone",
      "us_ssn",     "nhs_number", "national_id", "date_shift", "city", "address", "company"};
  const Profile& profile = field.profile();
  return std::ranges::find(kAlgorithms, field.proposal.algorithm) != std::end(kAlgorithms) &&
         field.is_single() && profile.values != 0 &&
         (profile.mostly(Look::kWords) && field.proposal.algorithm != "fpe" ? profile.longest > 1
                                                                            : profile.shortest >= 5);
}

void point_texts_at_fields(std::vector<FieldDraft>& fields) {
  constexpr size_t kMostSought = 24;
  Json sought = Json::array();
  for (const FieldDraft& field : fields) {
    if (is_worth_seeking(field) && sought.items.size() < kMostSought) sought.add(Json::string(field.name));
  }
  for (FieldDraft& field : fields) {
    if (field.proposal.algorithm == "free_text" && !sought.items.empty())
      field.proposal.with("fields", sought);
  }
}

}  // namespace

const FieldDraft* person_key_for(const FieldDraft& field, const std::vector<FieldDraft>& fields,
                                 const TableFacts& table) {
  const FieldDraft* best = nullptr;
  int best_rank = 0;
  for (const FieldDraft& key : fields) {
    const bool is_own_key = key.clues.kind == kThingKey && key.clues.subject != NameClues::Subject::kThing &&
                            key.profile().distinct_share() > 0.95;
    const bool is_persons = key.clues.kind == kPersonKey || (key.clues.kind == kRole && !is_person(key.kind));
    const bool is_identity = key.kind == kSsn || key.kind == kNhsNumber || key.kind == kIdentity;
    const int rank = key.surveyed->hints.is_key && !key.surveyed->hints.is_reference  ? 5
                     : is_persons && key.clues.subject == NameClues::Subject::kMember ? 4
                     : is_persons                                                     ? 3
                     : is_own_key                                                     ? 2
                     : is_identity                                                    ? 1
                                                                                      : 0;
    if (rank <= best_rank || &key == &field || !key.is_single() || !is_within_reach(key, field, table))
      continue;
    if (!goes_with(key, field, field.kind != kLifeDate) || is_key_of_records(key, fields)) continue;
    best = &key;
    best_rank = rank;
  }
  return best;
}

void make_person_agree(std::vector<FieldDraft>& fields, const TableFacts& table) {
  move_dates_together(fields, table);
  give_names_their_sex(fields, table);
  point_texts_at_fields(fields);
}

}  // namespace maskfile::init
