#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/algorithm.h"
#include "json/mistakes.h"

namespace maskfile {

// Compiles what a rule reads from the records of its layout. Each throws an Error if the text is wrong.
class Bindings {
 public:
  virtual OperandId operand(std::string_view text, const Json& where) = 0;
  virtual ConditionId condition(std::string_view text, const Json& where) = 0;
  virtual FieldId field(std::string_view name, const Json& where) = 0;
  // The same, spelled as in a condition.
  virtual FieldId formula_field(std::string_view spelling, const Json& where) {
    return field(spelling, where);
  }

 protected:
  ~Bindings() = default;
};

// What all the rules of one format file share. All of it must outlive the compiler, and `algorithms` the
// rules.
struct RuleSetting {
  const Algorithms& algorithms;
  const MasterKey& key;
  const Json* named_rules = nullptr;  // an object
  std::string folder;                 // that the paths in rules are relative to
  std::string named_rules_folder;     // the same within named rules, which may have a file of their own
  std::vector<std::string> nulls;
  std::vector<std::string>* files_read = nullptr;  // gets the paths of list files, if set
  std::shared_ptr<const Locale> locale;            // for a rule that states none
};

// The rule of one field.
struct FieldRule {
  // Empty after a mistake. Its unmask() may always be called: it leaves alone what cannot be reversed.
  Rule rule;
  std::string label;      // for people: the rule's or the algorithm's name
  std::string algorithm;  // with named rules followed; for a list of rules, "a or b"
  bool optional = false;
  bool restores_some = false;  // unmask() changes something, though traits().reversible may be false
  bool has_fallback = false;   // it has `on_invalid` somewhere, so reversing it would be a guess
};

namespace rules {
struct Compilation;
}

// Turns the JSON of a rule (a name, an object or a list with `when`) into a Rule. That JSON must outlive the
// compiler.
class RuleCompiler {
 public:
  RuleCompiler(RuleSetting setting, Mistakes& mistakes);
  ~RuleCompiler();

  FieldRule compile(const Json& rule, Bindings& bindings);
  // Finds the mistakes in named rules that no field used.
  void check_unused(Bindings& bindings);
  // Does the file, or a rule so far, have a locale other than the English ones, whose names are ASCII?
  bool has_accented_locale() const;

 private:
  std::unique_ptr<rules::Compilation> compilation_;
};

}  // namespace maskfile
