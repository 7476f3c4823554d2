// Loading one algorithm with one set of options.
//
// The options are first checked against the algorithm's declaration. Then its make() runs, and calls back
// here for options, its key, other fields and nested rules; a nested rule goes through the Builder and comes
// back to this file. Last, the masker is wrapped with the traits that follow from its own and its nested
// rules': it is reversible only if all of them are, for one.
//
// A mistake abandons the rule, but its nested rules and operands are still looked at, so that the user hears
// of every mistake at once. Rules that read nothing but their value are loaded once and cloned, so that a
// hundred columns share one copy of a list.
//
// What must stay true: the key depends only on the algorithm's name and the scope, never on where the rule
// stands; and identity() holds everything that can change a result, or two different rules would be merged.

#include "rules/rule_setup.h"

#include <algorithm>

#include "base/text.h"
#include "io/files.h"
#include "json/document.h"
#include "rules/guarded_masker.h"
#include "rules/length_limit.h"
#include "rules/options.h"

namespace maskfile::rules {
namespace {

constexpr size_t kLargestList = size_t{256} << 20;

}  // namespace

RuleSetup::RuleSetup(Builder& builder, const Definition& definition, const Position& position)
    : builder_(builder),
      compilation_(builder.compilation()),
      definition_(definition),
      algorithm_(*definition.algorithm),
      position_(position) {}

FieldRule RuleSetup::build() {
  if (check_options()) {
    std::string name = identity();
    if (const auto equal = compilation_.standalone.find(name); equal != compilation_.standalone.end())
      return equal->second;
    if (std::unique_ptr<Masker> masker = load()) {
      FieldRule built = apply(std::move(masker));
      if (built.rule && compiled_.empty() && !reads_record_)
        compilation_.standalone.emplace(std::move(name), built);
      return built;
    }
  }
  look_for_more_mistakes();
  return {};
}

bool RuleSetup::check_options() {
  bool sound = true;
  for (const Piece& member : definition_.members) {
    if (const Option* option = find_option(algorithm_.options, member.json->key)) {
      sound &= check_option(*option, *member.json, compilation_.mistakes);
    } else if (find_option(common_options(), member.json->key) == nullptr) {
      report_unknown(*member.json);
      sound = false;
    }
  }
  for (const Option& option : algorithm_.options) {
    if (option.required && definition_.find(option.name) == nullptr) {
      compilation_.mistakes.add(place_of({}), concat(in_quotes(algorithm_.name), " needs the option ",
                                                     in_quotes(option.name), " (", describe_values(option),
                                                     "); see `maskfile algorithms ", algorithm_.name, '`'));
      sound = false;
    }
  }
  return sound;
}

void RuleSetup::report_unknown(const Json& member) {
  std::vector<std::string_view> known;
  std::vector<std::string> own;
  for (const Option& option : algorithm_.options) {
    known.push_back(option.name);
    own.push_back(in_quotes(option.name));
  }
  for (const Option& option : common_options()) known.push_back(option.name);
  std::string hint = did_you_mean(member.key, known);
  if (hint.empty())
    hint = own.empty() ? "; it has no options of its own" : concat("; it has ", join(own, ", "));
  compilation_.mistakes.add(
      member, concat("unknown option ", in_quotes(member.key), " of ", in_quotes(algorithm_.name), hint));
}

// The algorithm did not get as far as its nested rules and operands, and their mistakes are wanted too.
void RuleSetup::look_for_more_mistakes() {
  const auto look_at = [this](const Json& nested) {
    if (!compiled_.contains(&nested)) rule(nested);
  };
  for (const Option& option : algorithm_.options) {
    const Piece* member = definition_.find(option.name);
    if (member == nullptr) continue;
    const Json& value = *member->json;
    if (option.type == OptionType::kRule) look_at(value);
    if (option.type == OptionType::kOperand && value.is_string() && !value.text.empty()) operand(option.name);
    if (option.type == OptionType::kRules ? value.is_array()
                                          : option.type == OptionType::kRuleMap && value.is_object()) {
      for (const Json& item : value.items) look_at(item);
    }
  }
}

std::unique_ptr<Masker> RuleSetup::load() {
  try {
    return algorithm_.make(*this);
  } catch (const Abandoned&) {
    return nullptr;
  } catch (const Error& error) {
    compilation_.mistakes.add(place_of({}), error.what());
    return nullptr;
  }
}

FieldRule RuleSetup::apply(std::unique_ptr<Masker> masker) {
  CombinedTraits combined = nested_;
  RuleTraits& traits = combined.traits;
  traits.keyed |= algorithm_.keyed;
  traits.keeps_value = algorithm_.keeps_value;
  traits.masks_names |= algorithm_.masks_names;
  traits.may_repeat |= masker && masker->may_repeat();
  traits.reversible &= algorithm_.reversible;
  // `keep` is one-to-one and reversible only trivially: it has nothing to protect or to restore.
  const bool changes = !algorithm_.keeps_value;
  const bool one_to_one = algorithm_.one_to_one && changes;
  traits.uncuttable |= one_to_one || (algorithm_.marks & kUncuttable) != 0;
  const bool nests = std::ranges::any_of(algorithm_.options, holds_rules);
  traits.may_merge |= !algorithm_.one_to_one && !algorithm_.keeps_apart && !(nests && algorithm_.reversible);
  traits.shifts = algorithm_.shifts;
  if (!nests) combined.restores_some = changes;
  combined.restores_some &= algorithm_.all_or_nothing ? traits.reversible : algorithm_.reversible;

  using Reversal = GuardedMasker::Reversal;
  Reversal reversal = combined.restores_some ? Reversal::kTrusted : Reversal::kNone;
  if (combined.restores_some && traits.reversible && nests) reversal = Reversal::kChecked;
  const bool must_stay_distinct = one_to_one || (combined.restores_some && traits.reversible);
  if (masker && position_.max_length != kAnyLength)
    masker = std::make_unique<LengthLimit>(std::move(masker), position_.max_length);
  return combined.finish(std::make_unique<GuardedMasker>(
      std::move(masker), algorithm_.marks | (traits.uncuttable ? kUncuttable : 0), reversal,
      must_stay_distinct ? nulls() : std::vector<std::string>()));
}

const Json* RuleSetup::find(std::string_view option) const {
  if (const Piece* member = definition_.find(option)) return member->json;
  const Option* declared = find_option(algorithm_.options, option);
  if (declared == nullptr || declared->default_json.empty()) return nullptr;
  const auto [entry, is_new] = compilation_.defaults.try_emplace(declared);
  if (is_new) entry->second = parse_document(declared->default_json, compilation_.mistakes).value_or(Json());
  return &entry->second;
}

std::string RuleSetup::read_file(std::string_view option) {
  const Piece* member = definition_.find(option);
  std::string path = text(option);
  const std::string& folder = compilation_.folder_of(member ? *member : definition_.core);
  if (!folder.empty() && !path.starts_with('/'))
    path = concat(folder, folder.ends_with('/') ? "" : "/", path);
  if (compilation_.setting.files_read != nullptr) compilation_.setting.files_read->push_back(path);
  try {
    return read_small_file(path, "list file", kLargestList);
  } catch (const Error& error) {
    fail(option, error.what());
  }
}

Key RuleSetup::key_of(std::string_view algorithm) const {
  return compilation_.setting.key.derive(algorithm, position_.scope);
}

Rule RuleSetup::rule(const Json& rule) {
  compiled_.insert(&rule);
  FieldRule built = builder_.build(holder_of(rule).item(rule), position_.deeper(false));
  nested_.add(built);
  return std::move(built.rule);
}

Rule RuleSetup::builtin_rule(std::string_view algorithm) {
  const Definition plain{find_algorithm(compilation_.setting.algorithms, algorithm), definition_.core};
  if (plain.algorithm == nullptr) fail({}, concat("this rule needs the algorithm ", in_quotes(algorithm)));
  FieldRule built = builder_.build_algorithm(plain, position_.deeper(false));
  // The algorithm's own declaration says whether its results can be cut or reversed.
  nested_.sound = nested_.sound && built.rule;
  nested_.traits.keyed |= built.rule.traits().keyed;
  return std::move(built.rule);
}

template <class Id>
Id RuleSetup::bind(Id (Bindings::*ask)(std::string_view, const Json&), std::string_view option,
                   std::string_view text) {
  reads_record_ = true;
  const std::optional<Id> id = builder_.bind(ask, text, place_of(option));
  nested_.sound &= id.has_value();
  return id.value_or(Id{});
}

OperandId RuleSetup::operand(std::string_view option) {
  return bind(&Bindings::operand, option, text(option));
}

FieldId RuleSetup::field(std::string_view option, std::string_view name) {
  return bind(&Bindings::field, option, name);
}

FieldId RuleSetup::formula_field(std::string_view option, std::string_view spelling) {
  return bind(&Bindings::formula_field, option, spelling);
}

void RuleSetup::fail(std::string_view option, const std::string& message) {
  compilation_.mistakes.add(place_of(option), message);
  throw Abandoned{};
}

// Equal for rules that have the same algorithm, scope, locale, length and options.
std::string RuleSetup::identity() const {
  std::string name = concat(algorithm_.name, ' ', position_.scope.size(), ' ', position_.scope, ' ',
                            reinterpret_cast<uintptr_t>(position_.locale.get()), ' ', position_.max_length);
  for (const Option& option : algorithm_.options) {
    const Piece* member = definition_.find(option.name);
    if (member == nullptr) continue;
    // Many fields may use the one long list in a named rule, so its address stands for it.
    const Json& value = *member->json;
    const std::string spelling = value.items.empty() || !member->trail
                                     ? to_text(value)
                                     : concat('@', reinterpret_cast<uintptr_t>(&value));
    name += concat(' ', option.name, member->trail ? '+' : '-', spelling);
  }
  return name;
}

const Json& RuleSetup::place_of(std::string_view option) const {
  const Piece* member = option.empty() ? nullptr : definition_.find(option);
  return member ? *member->json : *definition_.core.json;
}

// The option that a nested rule stands in.
const Piece& RuleSetup::holder_of(const Json& rule) const {
  for (const Json::Place* at = rule.place.get(); at != nullptr; at = at->parent.get()) {
    for (const Piece& member : definition_.members) {
      if (member.json->place.get() == at) return member;
    }
  }
  return definition_.core;
}

}  // namespace maskfile::rules
