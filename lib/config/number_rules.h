#pragma once

#include "api/algorithm.h"
#include "config/plan_in_progress.h"

namespace maskfile {

// For each masked field that can hold only numbers: reports a rule that gives none, and settles how many
// digits the rule is to see.
void fit_rules_to_numbers(PlanInProgress& work, const Algorithms& algorithms);

}  // namespace maskfile
