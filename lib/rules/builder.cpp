#include "rules/builder.h"

#include <algorithm>

#include "base/text.h"
#include "rules/choice.h"
#include "rules/fallback.h"
#include "rules/locale_folder.h"
#include "rules/options.h"
#include "rules/rule_setup.h"

namespace maskfile::rules {
namespace {

// A plugin may have an option with the name of a common one that is newer than the plugin.
bool is_own_option(const Definition& definition, std::string_view name) {
  return definition.algorithm != nullptr && find_option(definition.algorithm->options, name) != nullptr;
}

}  // namespace

void CombinedTraits::add(const FieldRule& part) {
  sound = sound && part.rule;
  traits.keyed |= part.rule.traits().keyed;
  traits.reversible &= part.rule.traits().reversible;
  traits.uncuttable |= part.rule.traits().uncuttable;
  traits.may_repeat |= part.rule.traits().may_repeat;
  traits.may_merge |= part.rule.traits().may_merge;
  traits.shifts |= part.rule.traits().shifts;
  traits.keeps_value &= part.rule.traits().keeps_value;
  traits.masks_names |= part.rule.traits().masks_names;
  restores_some |= part.restores_some;
  has_fallback |= part.has_fallback;
}

FieldRule CombinedTraits::finish(std::unique_ptr<Masker> masker) const {
  if (!sound) return {};
  return {
      .rule = Rule(std::move(masker), traits), .restores_some = restores_some, .has_fallback = has_fallback};
}

FieldRule Builder::build(const Piece& rule, Position position) {
  if (++rule_count_ > kMaxRulesPerField || ++compilation_.rule_count > kMaxRules) throw TooMany{};
  if (position.depth > kMaxNesting) {
    compilation_.mistakes.add(*rule.json,
                              concat("rules are nested more than ", kMaxNesting, " deep; use fewer"));
    return {};
  }
  const std::optional<Definition> definition = compilation_.names.resolve(rule);
  if (!definition) return {};

  CombinedTraits combined;
  combined.sound = check_common_members(*definition, rule, position);
  combined.sound &= apply_common_members(*definition, position);
  FieldRule built =
      definition->algorithm ? build_algorithm(*definition, position) : build_list(*definition, position);
  const Piece* stated = definition->find("optional");
  const bool optional = stated ? stated->json->is_true() : built.optional;
  std::string algorithm = definition->algorithm ? std::string(definition->algorithm->name) : built.algorithm;
  std::string label = definition->name.empty() ? built.label : std::string(definition->name);

  if (const Piece* on_invalid = definition->find("on_invalid")) {
    FieldRule second = build(*on_invalid, position.deeper(true));
    combined.add(built);
    combined.add(second);
    combined.traits.reversible = false;
    combined.has_fallback = true;
    built = combined.finish(
        std::make_unique<Fallback>(std::move(built.rule), std::move(second.rule), position.whole_cell));
  }
  if (!combined.sound) built.rule = Rule();
  built.label = std::move(label);
  built.algorithm = std::move(algorithm);
  built.optional = optional;
  return built;
}

FieldRule Builder::build_algorithm(const Definition& definition, const Position& position) {
  return RuleSetup(*this, definition, position).build();
}

bool Builder::check_common_members(const Definition& definition, const Piece& rule,
                                   const Position& position) {
  bool sound = true;
  for (const Piece& member : definition.members) {
    const Json& value = *member.json;
    if (is_own_option(definition, value.key)) continue;
    if (value.key == "when" && (!position.in_list || member.trail != rule.trail)) {
      compilation_.mistakes.add(value, R"("when" belongs to a rule that stands in a list; write )"
                                       R"([{"algorithm": ..., "when": ...}, a rule for all other records])");
      sound = false;
    } else if (const Option* option = find_option(common_options(), value.key)) {
      sound &= check_option(*option, value, compilation_.mistakes);
    } else if (definition.algorithm == nullptr) {
      compilation_.mistakes.add(
          value, concat(in_quotes(definition.name), " is a list of rules, so it has no option ",
                        in_quotes(value.key), "; set that on a rule in the list"));
      sound = false;
    }
  }
  return sound;
}

bool Builder::apply_common_members(const Definition& definition, Position& position) {
  const auto stated = [&](std::string_view name) {
    return is_own_option(definition, name) ? nullptr : definition.find(name);
  };
  if (const Piece* scope = stated("scope")) position.scope = scope->json->text;
  if (const Piece* most = stated("max_length")) {
    // A wrong one has been reported.
    const std::optional<Decimal> length = rescale(parse_decimal(most->json->text).value_or(Decimal{}), 0);
    if (length && length->units > 0)
      position.max_length = std::min(position.max_length, static_cast<size_t>(length->units));
  }
  const Piece* name = stated("locale");
  if (name == nullptr || !name->json->is_string()) return true;
  const std::string& folder = compilation_.folder_of(*name);
  std::shared_ptr<const Locale>& locale = compilation_.locales[{name->json->text, folder}];
  try {
    if (!locale) locale = open_locale(name->json->text, folder, compilation_.setting.files_read);
  } catch (const Error& error) {
    compilation_.mistakes.add(*name->json, error.what());
  }
  position.locale = locale;
  return locale != nullptr;
}

FieldRule Builder::build_list(const Definition& definition, const Position& position) {
  const Json& list = *definition.core.json;
  if (list.items.empty()) {
    compilation_.mistakes.add(list, "this list of rules is empty; give it at least one");
    return {};
  }
  Position inside = position.deeper(true);
  inside.in_list = true;

  CombinedTraits combined;
  std::vector<Choice::Branch> branches;
  std::vector<std::string> labels;
  std::vector<std::string> algorithms;
  bool optional = false;
  for (const Json& item : list.items) {
    const std::optional<ConditionId> when = bind_when(item, &item == &list.items.back(), combined.sound);
    FieldRule branch = build(definition.core.item(item), inside);
    combined.add(branch);
    optional |= branch.optional;
    if (std::ranges::count(labels, branch.label) == 0) labels.push_back(branch.label);
    if (std::ranges::count(algorithms, branch.algorithm) == 0) algorithms.push_back(branch.algorithm);
    branches.push_back({when, std::move(branch.rule)});
  }
  FieldRule built = combined.finish(std::make_unique<Choice>(std::move(branches)));
  built.label = join(labels, " or ");
  built.algorithm = join(algorithms, " or ");
  built.optional = optional;
  return built;
}

std::optional<ConditionId> Builder::bind_when(const Json& item, bool last, bool& sound) {
  const Json* when = item.find("when");
  std::optional<ConditionId> condition;
  if (when != nullptr && when->is_string()) condition = bind(&Bindings::condition, when->text, *when);
  if (last && when != nullptr) {
    compilation_.mistakes.add(*when,
                              R"(the last rule of a list must have no "when", or some values would have )"
                              R"(no rule; add one after it for all other records)");
  } else if (!last && when == nullptr) {
    compilation_.mistakes.add(item, R"(this rule has no "when", so the rules after it would never apply; )"
                                    R"(add one, or use "chain" to apply one rule after another)");
  }
  sound &= last ? when == nullptr : condition.has_value();
  return condition;
}

}  // namespace maskfile::rules
