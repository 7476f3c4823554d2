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

  // That the paths in a piece are relative to.
  const std::string& folder_of(const Piece& piece) const {
    return piece.trail ? setting.named_rules_folder : setting.folder;
  }

  RuleSetting setting;
  Mistakes& mistakes;
  Names names;
  size_t rule_count = 0;
  bool gave_up = false;  // a limit was passed, so no more is compiled
  std::map<const Option*, Json> defaults;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const Locale>> locales;  // by name and folder
  // Rules that depend on nothing but their options. Equal ones are cloned, and so share their lists.
  std::map<std::string, FieldRule> standalone;
};

// Where a rule stands among the rules around it.
struct Position {
  std::string_view scope;  // for a rule that states none
  size_t depth = 1;
  bool whole_cell = true;  // its result is the field's whole text
  bool in_list = false;
  std::shared_ptr<const Locale> locale;  // like the scope
  size_t max_length = kAnyLength;        // passes only to the rules that give the same result

  Position deeper(bool still_whole) const {
    return {scope, depth + 1, whole_cell && still_whole,
            false, locale,    still_whole ? max_length : kAnyLength};
  }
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
  bool apply_common_members(const Definition& definition, Position& position);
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
