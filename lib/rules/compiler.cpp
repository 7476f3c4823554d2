#include "rules/compiler.h"

#include <algorithm>

#include "base/text.h"
#include "locales/locale.h"
#include "rules/builder.h"

namespace maskfile {
namespace {

FieldRule build_within_limits(rules::Compilation& compilation, const rules::Piece& rule, Bindings& bindings) {
  if (compilation.gave_up) return {};
  try {
    return rules::Builder(compilation, bindings).build(rule, {.locale = compilation.setting.locale});
  } catch (const rules::Builder::TooMany&) {
    compilation.gave_up = true;
    const bool in_all = compilation.rule_count > rules::kMaxRules;
    compilation.mistakes.add(
        *rule.json, concat("with named rules written out, ", in_all ? "the format file" : "this rule",
                           " holds more than ", in_all ? rules::kMaxRules : rules::kMaxRulesPerField,
                           " rules; use fewer"));
    return {};
  }
}

}  // namespace

RuleCompiler::RuleCompiler(RuleSetting setting, Mistakes& mistakes)
    : compilation_(std::make_unique<rules::Compilation>(std::move(setting), mistakes)) {}

RuleCompiler::~RuleCompiler() = default;

FieldRule RuleCompiler::compile(const Json& rule, Bindings& bindings) {
  return build_within_limits(*compilation_, {&rule}, bindings);
}

bool RuleCompiler::has_accented_locale() const {
  const auto has_accents = [](const std::shared_ptr<const Locale>& locale) {
    return locale && locale->name() != "en_US" && locale->name() != "en_GB";
  };
  return has_accents(compilation_->setting.locale) ||
         std::ranges::any_of(compilation_->locales,
                             [&](const auto& entry) { return has_accents(entry.second); });
}

void RuleCompiler::check_unused(Bindings& bindings) {
  if (compilation_->setting.named_rules == nullptr) return;
  for (const Json& rule : compilation_->setting.named_rules->items) {
    if (!compilation_->names.was_used(rule))
      build_within_limits(*compilation_, rules::Names::enter(rule), bindings);
  }
}

}  // namespace maskfile
