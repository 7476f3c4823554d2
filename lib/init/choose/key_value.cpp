#include "init/choose/key_value.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "recognise/name_terms.h"

namespace maskfile::init {
namespace {

bool names_something_personal(std::string_view key) {
  const NameClues clues = clues_of_name(key);
  return clues.kind >= FieldKind::kFirstName && clues.kind != FieldKind::kRole &&
         (!clues.is_weak || clues.is_just_name);
}

// A draft quotes the keys, so they must not be data.
bool is_quotable_key(std::string_view key) {
  const Looks looks = looks_of(key);
  return key.size() <= 80 && !looks.is_typed() && !looks.has(Look::kLongCode) &&
         !holds_sure_identifier(key) &&
         (!looks.is_listed_name() || clues_of_name(key).kind != FieldKind::kUnknown);
}

bool is_named_value(const FieldDraft& field) {
  const std::vector<NameTerm> terms = terms_of_name(field.surveyed->name);
  return std::ranges::any_of(
      terms, [](const NameTerm& term) { return is_word_of(WordClass::kValueName, term.text); });
}

// `attributes[*].` if both are members of that array's items; else empty.
std::string_view common_array(const FieldDraft& keys, const FieldDraft& values) {
  const size_t end = keys.name.rfind("[*].");
  if (end == std::string::npos) return "";
  const std::string_view array = std::string_view(keys.name).substr(0, end + 4);
  return values.name.starts_with(array) && values.name.find('*', array.size()) == std::string::npos ? array
                                                                                                    : "";
}

// A record's keys and values pair up in their order, unless it has more of one than of the other.
std::map<std::string, SurveyedField> pair_up(const FieldDraft& keys, const FieldDraft& values) {
  std::map<uint64_t, std::pair<std::vector<std::string_view>, std::vector<std::string_view>>> by_record;
  for (const Profile::Example& example : keys.profile().examples())
    by_record[example.record].first.push_back(example.text);
  for (const Profile::Example& example : values.profile().examples())
    by_record[example.record].second.push_back(example.text);
  std::map<std::string, SurveyedField> by_key;
  for (const auto& [record, texts] : by_record) {
    for (size_t i = 0; i < texts.first.size() && texts.first.size() == texts.second.size(); ++i) {
      SurveyedField& part = by_key[std::string(texts.first[i])];
      part.profile.add(texts.second[i], record);
      part.is_json_number = values.surveyed->is_json_number;
    }
  }
  return by_key;
}

// The values under each key; none if the two fields are no such pair.
std::map<std::string, SurveyedField> values_by_key(const FieldDraft& keys, const FieldDraft& values) {
  const bool is_named = is_named_value(values);
  const bool is_unexplained =
      values.clues.kind == FieldKind::kUnknown || values.clues.kind == FieldKind::kDescription;
  const bool are_paired = (keys.is_single() && values.is_single()) || !common_array(keys, values).empty();
  if ((!is_named && !is_unexplained) || !are_paired ||
      (values.clues.kind >= FieldKind::kFirstName && values.clues.kind != FieldKind::kRole) ||
      keys.profile().distinct() < 2 || !keys.profile().mostly(Look::kWords) ||
      (!is_named && keys.profile().distinct_share() > 0.5)) {
    return {};
  }
  std::map<std::string, SurveyedField> by_key = pair_up(keys, values);
  const auto personal =
      std::ranges::count_if(by_key, [](const auto& entry) { return names_something_personal(entry.first); });
  return personal >= (is_named ? 1 : 2) && (is_named || 3 * static_cast<size_t>(personal) >= by_key.size())
             ? by_key
             : decltype(by_key)();
}

Json branch_for(const Proposal& proposal, const std::string& condition) {
  Json branch = Json::object();
  if (!condition.empty()) branch.add("when", Json::string(condition));
  for (const Json& member : proposal.rule().items) branch.add(member);
  return branch;
}

}  // namespace

void mask_by_keys(std::vector<FieldDraft>& fields, const TableFacts& table) {
  std::vector<FieldDraft> selected;
  for (size_t at = 1; at < fields.size(); ++at) {
    FieldDraft& keys = fields[at - 1];
    std::map<std::string, SurveyedField> by_key = values_by_key(keys, fields[at]);
    if (by_key.empty()) continue;
    const std::string_view array = common_array(keys, fields[at]);
    TableFacts of_people = table;
    of_people.has_people = true;
    of_people.has_paths = false;
    Proposal proposal{"by key", concat("each key in ", in_quotes(keys.name), " has its own rule")};
    proposal.branches = Json::array();
    size_t quotable = 0;
    for (auto& [key, values] : by_key) {
      if (!is_quotable_key(key)) continue;
      ++quotable;
      values.name = key;
      Proposal own = choose_rule_for_part(values, of_people).proposal;
      proposal.unsure(own.is_unsure);
      if (array.empty()) {
        proposal.branches.add(
            branch_for(own, concat(operand_for(keys.name, table.has_paths), " = ", text_constant(key))));
      } else if (key.find_first_of("'\"[]") == std::string::npos) {
        if (own.keeps())
          own.algorithm = "keep";  // listed under `keep`, it would lose to the rule for all items
        const std::string selector = concat('[', keys.name.substr(array.size()), "='", key, "'].");
        selected.push_back(
            {concat(array.substr(0, array.size() - 4), selector, fields[at].name.substr(array.size())),
             fields[at].surveyed, std::move(own)});
      }
    }
    Proposal others =
        Proposal{"fpe", "a key that was not studied may hold anything"}.with("alphabet", "unicode");
    others.on_invalid = Json::string("redact");
    proposal.branches.add(branch_for(others, ""));
    fields[at].proposal = array.empty() ? proposal : others;
    fields[at].kind = FieldKind::kDocument;
    if (5 * quotable < 4 * by_key.size() || keys.profile().holds_identifier) continue;
    keys.proposal = {.reason = "names of attributes"};
    keys.kind = FieldKind::kPlain;
  }
  fields.insert(fields.end(), selected.begin(), selected.end());
}

}  // namespace maskfile::init
