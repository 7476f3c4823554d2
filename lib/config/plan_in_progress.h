#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/common_keys.h"
#include "config/plan.h"

namespace maskfile {

// A plan while it is being made, with the JSON that each part came from.
struct PlanInProgress {
  Plan& plan;
  Mistakes& mistakes;
  const KeysOfType& keys;
  std::vector<Members> layouts;      // by layout
  std::vector<const Json*> targets;  // by target: its rule, its total or its name in `drop`
  bool checks_unused_rules = true;

  const FieldModel& fields() const { return *plan.type->fields; }
  std::optional<LayoutId> find_layout(std::string_view name) const;
  // Reports a mistake if there is none.
  std::optional<LayoutId> require_layout(const Json& name);
};

}  // namespace maskfile
