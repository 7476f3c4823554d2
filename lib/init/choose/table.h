#pragma once

#include <optional>
#include <string>
#include <vector>

#include "init/choose/proposal.h"
#include "init/column.h"
#include "init/values/date_formats.h"
#include "init/values/profile.h"
#include "recognise/field_name.h"

namespace maskfile::init {

// What was seen of a field.
struct SurveyedField {
  std::string name;  // a column's name or a path; empty if it has none
  Profile profile;
  size_t width = 0;        // in fixed width
  bool is_tag = false;     // `when` tests it
  bool is_opaque = false;  // JSON beneath it has no steady paths
  bool is_json_number = false;
  bool is_envelope = false;  // a change feed's own account of a record
  std::string title;         // what a second row of names says of it, such as a survey's question
  ColumnHints hints;
};

// A field on its way to a rule.
struct FieldDraft {
  std::string name;                         // as the format file spells it
  const SurveyedField* surveyed = nullptr;  // null for a line of text
  Proposal proposal;
  NameClues clues;
  FieldKind kind = FieldKind::kUnknown;
  std::optional<Json> total;

  const Profile& profile() const { return surveyed->profile; }
  bool is_masked() const { return !proposal.keeps(); }
  // Has it one value in a record, so that other rules can read it?
  bool is_single() const;
};

// What holds for all the fields of a layout.
struct TableFacts {
  std::string name;
  bool has_paths = false;
  bool is_nested = false;  // inside a field, where rules can read no other field
  size_t depth = 0;

  // These are found on the way.
  bool has_people = false;
  bool has_birth_date = false;
  bool knows_names =
      false;  // its people's given names and surnames are found, and the lists have many of them
  bool has_things = false;  // some field is named for a product, a store or the like
  bool is_legible = false;  // as most of its fields' names are
  std::string locale;       // empty if no built-in one fits
  DayOrder day_order = DayOrder::kUnknown;
};

// The records in which fields are compared with each other.
inline constexpr size_t kComparedRecords = 200;

// Gives each field its kind and its proposal. Every rule that could meet an invalid value has `on_invalid`.
void choose_rules(std::vector<FieldDraft>& fields, TableFacts& table);
// The same for a part of a field's values, such as the items of a list, that goes by `name`.
FieldDraft choose_rule_for_part(const SurveyedField& part, const TableFacts& table);

}  // namespace maskfile::init
