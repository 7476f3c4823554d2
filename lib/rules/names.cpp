#include "rules/names.h"

#include "base/text.h"
#include "rules/unknown_algorithm.h"

namespace maskfile::rules {

const Piece* Definition::find(std::string_view key) const {
  for (const Piece& member : members) {
    if (member.json->key == key) return &member;
  }
  return nullptr;
}

Names::Names(const Algorithms& algorithms, const Json* named_rules, Mistakes& mistakes)
    : algorithms_(algorithms), mistakes_(mistakes) {
  if (named_rules == nullptr) return;
  for (const Json& rule : named_rules->items) named_rules_.emplace(rule.key, &rule);
}

std::optional<Definition> Names::resolve(Piece rule) {
  Definition definition;
  std::set<std::string_view> keys = {"algorithm"};
  while (!rule.json->is_array()) {
    const Json* name = name_in(*rule.json);
    if (name == nullptr) return {};
    if (definition.name.empty()) definition.name = name->text;
    for (const Json& member : rule.json->items) {
      if (keys.insert(member.key).second) definition.members.push_back(rule.item(member));
    }

    const Algorithm* algorithm = find_algorithm(algorithms_, name->text);
    const auto named = named_rules_.find(name->text);
    const bool names_itself = rule.trail && rule.trail->named_rule.key == name->text;
    if (algorithm != nullptr && (named == named_rules_.end() || names_itself)) {
      definition.algorithm = algorithm;
      break;
    }
    if (named == named_rules_.end()) {
      report_unknown(*name);
      return {};
    }
    used_.insert(named->second);
    if (!may_enter(*named->second, rule.item(*name))) return {};
    rule = enter(*named->second, rule.trail);
  }
  definition.core = std::move(rule);
  return definition;
}

Piece Names::enter(const Json& named_rule, std::shared_ptr<const Trail> outer) {
  return {&named_rule, std::make_shared<Trail>(Trail{named_rule, std::move(outer)})};
}

const Json* Names::name_in(const Json& rule) {
  if (rule.is_string()) return &rule;
  if (!rule.is_object()) {
    mistakes_.add(rule,
                  R"(a rule is a name such as "redact", an object with "algorithm", or a list of rules)");
    return nullptr;
  }
  const Json* name = rule.find("algorithm");
  if (name != nullptr && name->is_string()) return name;
  if (name != nullptr) {
    mistakes_.add(*name, R"("algorithm" must be the name of an algorithm or of a named rule)");
    return nullptr;
  }
  static constexpr std::string_view kWanted[] = {"algorithm"};
  for (const Json& member : rule.items) {
    if (const std::string hint = did_you_mean(member.key, kWanted); !hint.empty()) {
      mistakes_.add(member, concat("unknown key ", in_quotes(member.key), hint));
      return nullptr;
    }
  }
  mistakes_.add(rule, R"(this rule has no "algorithm"; `maskfile algorithms` lists them)");
  return nullptr;
}

bool Names::may_enter(const Json& named_rule, const Piece& from) {
  std::string circle = in_quotes(named_rule.key);
  size_t depth = 0;
  for (const Trail* at = from.trail.get(); at != nullptr; at = at->outer.get(), ++depth) {
    circle.insert(0, concat(in_quotes(at->named_rule.key), " -> "));
    if (&at->named_rule == &named_rule) {
      mistakes_.add(*from.json, concat("named rules refer to each other in a circle: ", circle,
                                       "; make one of them name an algorithm"));
      return false;
    }
  }
  if (depth < kMaxNesting) return true;
  mistakes_.add(*from.json, concat("named rules are nested more than ", kMaxNesting, " deep; use fewer"));
  return false;
}

void Names::report_unknown(const Json& name) {
  // Comparing many wrong names with very many known ones would take long.
  constexpr size_t kMostCompared = 500;
  std::vector<std::string_view> known;
  for (auto at = named_rules_.begin(); at != named_rules_.end() && known.size() < kMostCompared; ++at) {
    if (at->first != name.text) known.push_back(at->first);
  }
  for (const Algorithm& algorithm : algorithms_) known.push_back(algorithm.name);
  mistakes_.add(name, describe_unknown_algorithm(name.text, known));
}

}  // namespace maskfile::rules
