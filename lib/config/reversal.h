#pragma once

#include <vector>

#include "config/field_rules.h"

namespace maskfile {

// Turns a sound plan for masking into one that reads its output: dropped columns are gone, and when
// unmasking, only the rules that can be reversed without a guess remain. `routing` holds the slots that
// `when` reads.
void adapt_to_masked_file(PlanInProgress& work, const std::vector<RuleInputs>& inputs,
                          const std::vector<Slot>& routing);

}  // namespace maskfile
