#include "init/choose/fitting.h"

#include <algorithm>

#include "base/text.h"
#include "init/choose/field_rule.h"

namespace maskfile::init {
namespace {

using ColumnType = ColumnHints::Type;

bool is_one_of(const Proposal& proposal, std::initializer_list<std::string_view> algorithms) {
  return std::ranges::find(algorithms, proposal.algorithm) != algorithms.end();
}

bool is_one_to_one(const Proposal& proposal) {
  return is_one_of(proposal, {"fpe", "integer", "email", "card", "iban", "us_ssn", "nhs_number", "npi",
                              "aba_routing", "national_id", "phone", "uuid", "ip", "regex", "split", "json"});
}

// A JSON number must stay one, and a number in a database within its type.
bool would_spoil_number(const Proposal& proposal, const SurveyedField& field) {
  if (is_one_of(proposal, {"integer", "noise", "compute"})) return false;
  if (proposal.algorithm == "date_shift") return false;
  if (field.is_json_number) return field.profile.sum.has_value();
  if (field.hints.type != ColumnType::kInteger && field.hints.type != ColumnType::kDecimal) return false;
  const bool keeps_digits = is_one_of(
      proposal, {"card", "us_ssn", "nhs_number", "npi", "aba_routing", "national_id", "phone", "address"});
  const std::string& max = field.hints.max;
  return !keeps_digits || (!max.empty() && max.size() <= field.profile.longest && max[0] != '9');
}

void replace_by_scrambling(Proposal& proposal, const SurveyedField& field, std::string_view why) {
  proposal = scramble({field.name, &field}, concat(proposal.reason, why)).unsure(proposal.is_unsure);
}

Json rule_for_misspelt_values() {
  Proposal scrambled{"fpe"};
  scrambled.on_invalid = Json::string("redact");
  return scrambled.nested_rule();
}

// Where JSON numbers stand among strings, as phone numbers may, only the strings are left to the rule.
void take_numbers_apart(Proposal& proposal) {
  Proposal strings = proposal;
  if (!strings.takes_all()) strings.on_invalid = rule_for_misspelt_values();
  proposal = Proposal{"integer", concat(proposal.reason, ", and those that are numbers must stay so")}.unsure(
      proposal.is_unsure);
  proposal.on_invalid = strings.nested_rule();
}

Json rule_for_invalid_values(const Proposal& proposal, const SurveyedField& field) {
  const ColumnType type = field.hints.type;
  if (type != ColumnType::kUnknown && type != ColumnType::kText) return Json::string("blank");
  // A misspelt number, date or address keeps its shape.
  if (!is_one_of(proposal, {"date_shift", "email", "phone", "card", "iban", "us_ssn", "national_id", "noise",
                            "integer", "uuid"}))
    return Json::string("redact");
  if (!field.is_json_number || proposal.algorithm != "date_shift") return rule_for_misspelt_values();
  Proposal whole{"integer"};
  whole.on_invalid = rule_for_misspelt_values();
  return whole.nested_rule();
}

}  // namespace

void fit_to_field(Proposal& proposal, const SurveyedField& field) {
  constexpr size_t kEmailWidth = 28;
  if (proposal.keeps() || !proposal.branches.is_null() || field.is_opaque) return;
  const ColumnHints& hints = field.hints;
  const size_t width = field.width != 0 ? field.width : hints.max_length;
  if (hints.type == ColumnType::kUuid && proposal.algorithm != "uuid") proposal = {"uuid", proposal.reason};
  if (hints.type == ColumnType::kDate && proposal.algorithm != "date_shift")
    proposal = {"date_shift", proposal.reason};
  if (hints.type == ColumnType::kJson && !is_one_of(proposal, {"json", "constant"}))
    proposal =
        Proposal{"constant", concat(proposal.reason, "; the column takes only JSON")}.with("value", "{}");
  if (width != 0 && width < kEmailWidth && proposal.algorithm == "email") {
    proposal = {"fpe", proposal.reason + ", but the field is too narrow for made-up ones"};
  } else if (hints.is_unique && hints.type != ColumnType::kDate && hints.type != ColumnType::kJson &&
             !is_one_to_one(proposal)) {
    replace_by_scrambling(proposal, field, ", and the values must stay distinct");
  } else if (would_spoil_number(proposal, field)) {
    replace_by_scrambling(proposal, field, ", and the values must stay numbers");
  } else if (field.is_json_number && is_one_of(proposal, {"fpe", "phone", "us_ssn", "nhs_number", "npi",
                                                          "aba_routing", "national_id"})) {
    take_numbers_apart(proposal);
  }
  if (is_one_of(proposal, {"integer", "noise"})) {
    if (!hints.min.empty() && proposal.options.find("min") == nullptr)
      proposal.with("min", Json::number(hints.min));
    if (!hints.max.empty() && (proposal.algorithm == "integer" || proposal.options.find("max") == nullptr))
      proposal.with("max", Json::number(hints.max));
  }
  const bool may_grow = is_one_of(proposal, {"first_name", "last_name", "full_name", "street", "city",
                                             "company", "address", "free_text", "template", "ip"});
  if (hints.max_length != 0 && may_grow) proposal.with("max_length", Json::count(hints.max_length));
  if (proposal.on_invalid.is_null() && !proposal.takes_all())
    proposal.on_invalid = rule_for_invalid_values(proposal, field);
  proposal.always_needs_on_invalid =
      field.profile.values == 0 ||
      (width != 0 && is_one_of(proposal, {"noise", "compute", "ip", "date_shift", "free_text", "address"})) ||
      proposal.options.find("max_length") != nullptr;
  for (Proposal& other : proposal.if_invalid) fit_to_field(other, field);
  for (Proposal& other : proposal.if_unchanged) fit_to_field(other, field);
}

}  // namespace maskfile::init
