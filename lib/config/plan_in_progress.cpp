#include "config/plan_in_progress.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {

std::optional<LayoutId> PlanInProgress::find_layout(std::string_view name) const {
  const auto found = std::ranges::find(plan.file.layouts, name, &LayoutSpec::name);
  if (found == plan.file.layouts.end()) return std::nullopt;
  return static_cast<LayoutId>(found - plan.file.layouts.begin());
}

std::optional<LayoutId> PlanInProgress::require_layout(const Json& name) {
  const std::optional<LayoutId> found = find_layout(name.text);
  if (found) return found;
  std::vector<std::string_view> known;
  for (const LayoutSpec& layout : plan.file.layouts) known.push_back(layout.name);
  mistakes.add(name, concat("no layout is named ", in_quotes(name.text), did_you_mean(name.text, known)));
  return std::nullopt;
}

}  // namespace maskfile
