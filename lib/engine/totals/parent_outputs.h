#pragma once

#include <string>
#include <vector>

#include "config/plan.h"

namespace maskfile {

// The masked fields of the latest parents, as the output holds them. A total that reads such a field adds
// these up for its rewritten figure, which would otherwise disclose the original.
class ParentOutputs {
 public:
  explicit ParentOutputs(const Plan& plan) : values_(2 * plan.file.slots.size()) {}

  // By the parent's own slot. `hides_dropped` is as for OutputFields::of().
  std::string& at(Slot slot, bool hides_dropped) { return values_[2 * slot + (hides_dropped ? 1 : 0)]; }

 private:
  std::vector<std::string> values_;
};

}  // namespace maskfile
