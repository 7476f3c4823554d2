#pragma once

#include "config/plan_in_progress.h"

namespace maskfile {

// Reads the layouts' fields and shapes; their conditions, rules and totals come later.
void read_layouts(const Members& root, PlanInProgress& work);

}  // namespace maskfile
