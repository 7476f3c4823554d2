// First what each field holds, then a rule for each by itself, and last what the rules must know of each
// other.
#include "init/choose/table.h"

#include "init/choose/addresses.h"
#include "init/choose/derived_fields.h"
#include "init/choose/field_rule.h"
#include "init/choose/fitting.h"
#include "init/choose/key_value.h"
#include "init/choose/kinds.h"
#include "init/choose/locale_guess.h"
#include "init/choose/one_person.h"
#include "init/choose/sums.h"

namespace maskfile::init {

bool FieldDraft::is_single() const {
  return surveyed != nullptr && !surveyed->is_opaque && name.find('*') == std::string::npos &&
         name.find("='") == std::string::npos && !name.ends_with("..");
}

void choose_rules(std::vector<FieldDraft>& fields, TableFacts& table) {
  for (FieldDraft& field : fields) {
    const SurveyedField& surveyed = *field.surveyed;
    field.clues = table.has_paths ? clues_of_path(surveyed.name) : clues_of_name(surveyed.name);
    if (field.clues.kind == FieldKind::kUnknown && !surveyed.title.empty())
      field.clues = clues_of_name(surveyed.title);
  }
  judge_kinds(fields, table);
  if (!table.is_nested) guess_locale(fields, table);
  for (FieldDraft& field : fields) field.proposal = propose_rule(field, table);
  if (!table.is_nested) {
    mask_by_keys(fields, table);
    follow_masked_fields(fields, table);
    keep_sums_true(fields, table);

    make_addresses_agree(fields, table);
    make_person_agree(fields, table);
  }
  for (FieldDraft& field : fields) fit_to_field(field.proposal, *field.surveyed);
}

FieldDraft choose_rule_for_part(const SurveyedField& part, const TableFacts& table) {
  std::vector<FieldDraft> fields = {{part.name, &part}};
  TableFacts nested = table;
  nested.is_nested = true;
  ++nested.depth;
  choose_rules(fields, nested);
  return std::move(fields[0]);
}

}  // namespace maskfile::init
