#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "config/binder.h"
#include "config/field_rules.h"
#include "config/table_setting.h"

namespace maskfile {

// Gives each field a slot in Plan::watched, and fills in what the plan does with it. `inputs` is by target.
void bind_watched_fields(PlanInProgress& work, Binder& binder, const std::vector<RuleInputs>& inputs,
                         std::span<WatchedField> fields);

}  // namespace maskfile
