#pragma once

#include <map>
#include <optional>
#include <string>

#include "rules/compiler.h"
#include "rules/names.h"

namespace maskfile::rules {

// Named rules can double at every level, so the rules that they expand to are counted.
inline constexpr size_t kMaxRulesPerField = 4'096;
inline constexpr size_t kMaxRules = 200'000;

// What the fields of one format file share while their rules are compiled.
struct Compilation {
  Compilation(RuleSetting rule_setting, Mistakes& found)
      : setting(std::move(rule_setting)),
        mistakes(found),
        names(setting.algorithms, setting.named_rules, found) {}

  RuleSetting setting;
  Mistakes& mistakes;
  Names names;
  size_t rule_count = 0;
  bool gave_up = false;  // a limit was passed, so no more is compiled
  std::map<const Option*, Json> defaults;
  // Rules that depend on nothing but their options. Equal ones are cloned, and so share their lists.
  std::map<std::string, FieldRule> standalone;
};

// Where a rule stands among the rules around it.
struct Position {
  std::string_view scope;  // for a rule that states none
  size_t depth = 1;
  bool whole_cell = true;  // its result is the field's whole text
  bool in_list = false;

  Position deeper(bool still_whole) const { return {scope, depth + 1, whole_cell && still_whole}; }
};

// Compiles the rule of one field. What it returns holds an empty Rule after a mistake.
class Builder {
 public:
  // Thrown when the rules expand beyond one of the limits.
  struct TooMany {};

  Builder(Compilation& compilation, Bindings& bindings) : compilation_(compilation), bindings_(bindings) {}

  FieldRule build(const Piece& rule, Position position);
  FieldRule build_algorithm(const Definition& definition, const Position& position);

  Compilation& compilation() const { return compilation_; }

  // Asks the bindings for a handle to `text`. Their Error becomes a mistake.
  template <class Id>
  std::optional<Id> bind(Id (Bindings::*ask)(std::string_view, const Json&), std::string_view text,
                         const Json& where) {
    try {
      return (bindings_.*ask)(text, where);
    } catch (const Error& error) {
      compilation_.mistakes.add(where, error.what());
      return {};
    }
  }

 private:
  bool check_common_members(const Definition& definition, const Piece& rule, const Position& position);
  FieldRule build_list(const Definition& definition, const Position& position);
  std::optional<ConditionId> bind_when(const Json& item, bool last, bool& sound);

  Compilation& compilation_;
  Bindings& bindings_;
  size_t rule_count_ = 0;
};

// What holds for several rules together.
struct CombinedTraits {
  RuleTraits traits{.reversible = true, .keeps_value = true};
  bool sound = true;  // none had a mistake
  bool restores_some = false;
  bool has_fallback = false;

  void add(const FieldRule& part);
  FieldRule finish(std::unique_ptr<Masker> masker) const;
};

}  // namespace maskfile::rules
