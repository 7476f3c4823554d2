#include <algorithm>
#include <map>

#include "base/text.h"
#include "init/sets/constraints.h"
#include "init/sets/rule_editing.h"
#include "init/sets/shared_rules.h"
#include "init/sets/table_names.h"

namespace maskfile::init {
namespace {

// One field's rule, in three parts.
struct Use {
  SourceTable* table = nullptr;
  std::string column;
  Json own = Json::object();  // the members that speak of the field or its record
  sql::Domain bounds;
};

struct Kind {
  Json rule;  // what is left
  std::vector<Use> uses;
};

Use take_apart(SourceTable& table, const std::string& column, Json& rule) {
  Use use{&table, column};
  for (const std::string_view key : {"by", "sex", "within", "as_of", "fields", "format", "except",
                                     "on_invalid", "optional", "description"}) {
    if (std::optional<Json> member = take_member(rule, key)) use.own.add(key, std::move(*member));
  }
  // Reasons that are beyond doubt would make the draft of a whole database too long to review.
  const FieldChoice& field = *table.choice_for(column);
  const Json* reason = use.own.find("description");
  if (!field.is_unsure && reason != nullptr && reason->text == field.reason)
    take_member(use.own, "description");
  if (const std::optional<Json> length = take_member(rule, "max_length"))
    use.bounds.max_length = std::stoul(length->text);
  if (const std::optional<Json> min = take_member(rule, "min")) use.bounds.min = min->text;
  if (const std::optional<Json> max = take_member(rule, "max")) use.bounds.max = max->text;
  return use;
}

sql::Domain tightest_of(const std::vector<Use>& uses) {
  sql::Domain all;
  for (const Use& use : uses) {
    if (use.bounds.min) all.raise_min(*use.bounds.min);
    if (use.bounds.max) all.lower_max(*use.bounds.max);
    if (use.bounds.max_length != 0 && (all.max_length == 0 || use.bounds.max_length < all.max_length))
      all.max_length = use.bounds.max_length;
  }
  return all;
}

// A result that is made up whole can be made to fit. Others follow their value's size, and bounds only refuse
// them.
bool makes_up_results(const std::string& algorithm) {
  static constexpr std::string_view kAlgorithms[] = {
      "first_name", "last_name", "full_name", "city", "street", "company", "email", "lookup", "address"};
  return std::ranges::count(kAlgorithms, algorithm) != 0;
}

bool is_for_numbers(const std::string& algorithm) {
  return algorithm == "integer" || algorithm == "noise";
}

bool fits(const Use& use, const sql::Domain& bounds) {
  const ColumnValues* values = use.table->values_of(use.column);
  if (values == nullptr || values->count == 0) return true;
  return values->are_integers &&
         (!bounds.min || static_cast<long double>(values->least) >= std::stold(*bounds.min)) &&
         (!bounds.max || static_cast<long double>(values->most) <= std::stold(*bounds.max));
}

Json with_bounds(Json rule, const sql::Domain& bounds) {
  if (bounds.min) rule.add("min", Json::number(*bounds.min));
  if (bounds.max) rule.add("max", Json::number(*bounds.max));
  if (bounds.max_length != 0) rule.add("max_length", Json::count(bounds.max_length));
  return rule;
}

void apply(const Use& use, Json rule) {
  for (const Json& member : use.own.items) rule.add(member.key, member);
  set_rule(*use.table, use.column, rule);
}

void settle_kind(const Kind& kind, Json& named) {
  const std::string algorithm = algorithm_of(kind.rule);
  const sql::Domain bounds = tightest_of(kind.uses);
  const Json whole = with_bounds(kind.rule, bounds);
  const bool can_share =
      makes_up_results(algorithm) ||
      (algorithm == "integer" &&
       std::ranges::all_of(kind.uses, [&](const Use& use) { return fits(use, bounds); })) ||
      std::ranges::all_of(kind.uses, [&](const Use& use) {
        return to_text(with_bounds(kind.rule, use.bounds)) == to_text(whole);
      });
  if (!can_share || algorithm == "constant" || kind.uses.size() == 1 || whole.items.size() == 1) {
    for (const Use& use : kind.uses) apply(use, with_bounds(kind.rule, use.bounds));
    return;
  }
  const Json* part = kind.rule.find("part");
  const std::string thing = part != nullptr             ? part->text
                            : is_for_numbers(algorithm) ? kind.uses[0].column
                                                        : algorithm;
  const std::string name = add_named_rule(named, "any_" + thing, whole);
  for (const Use& use : kind.uses) apply(use, rule_of_algorithm(name));
}

}  // namespace

void share_value_rules(SourceSet& set, Json& named) {
  std::map<std::string, Kind> kinds;
  for (SourceTable& table : set.tables) {
    const Json* mask = table.draft.format.find("mask");
    for (const FieldChoice& field : table.draft.fields) {
      std::optional<Json> rule = rule_of(table, field.name);
      if (mask == nullptr || mask->find(field.name) == nullptr || !rule || !rule->is_object()) continue;
      Use use = take_apart(table, field.name, *rule);
      // Whole numbers and amounts are one kind only under one name.
      const std::string algorithm = algorithm_of(*rule);
      const bool is_number = is_for_numbers(algorithm);
      const sql::Domain* domain = table.domain_of(field.name);
      if (domain != nullptr && use.bounds.max_length == 0 && makes_up_results(algorithm) &&
          algorithm != "email")
        use.bounds.max_length = domain->max_length;
      Kind& kind = kinds[concat(to_text(*rule), is_number ? join(words_of_name(field.name), "") : "")];
      kind.rule = *rule;
      kind.uses.push_back(std::move(use));
    }
  }
  for (const auto& [identity, kind] : kinds) settle_kind(kind, named);
}

}  // namespace maskfile::init
