#pragma once

#include <vector>

#include "config/binder.h"

namespace maskfile {

// What a field's rule reads besides its value.
struct RuleInputs {
  std::vector<Slot> tested;  // by its conditions
  std::vector<Slot> read;    // by its operands
  std::vector<Slot> quoted;  // by templates, and so as they are masked
};

// Compiles the rule of every masked field into the plan. Returns what each reads, by target.
std::vector<RuleInputs> compile_field_rules(PlanInProgress& work, Binder& binder, RuleSetting setting);

}  // namespace maskfile
