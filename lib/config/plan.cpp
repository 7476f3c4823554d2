#include "config/plan.h"

#include <algorithm>

namespace maskfile {

bool Plan::is_keyed() const {
  return std::ranges::any_of(rules, [](const FieldRule& field) { return field.rule.traits().keyed; });
}

bool Plan::extracts() const {
  return std::ranges::any_of(file.layouts, &LayoutSpec::writes_metadata);
}

}  // namespace maskfile
