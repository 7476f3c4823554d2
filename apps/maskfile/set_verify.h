#pragma once

#include <functional>

#include "evidence.h"
#include "sets/rows/subset.h"

namespace maskfile::app {

struct SetsToCompare {
  sets::SetInput original;
  const sets::Subset* subset = nullptr;
  std::string masked_path;
  std::string masked_name;  // differs while the masked set has not yet appeared
};

// Completes the evidence, and throws if the masked set is not clean or breaks more keys than the original.
void compare_sets(const Arguments& arguments, const SetsToCompare& sides, Evidence& evidence);

// The same for the operands of `verify`. `see_plan` gets each table's as soon as it is loaded.
void verify_set(const Arguments& arguments, Evidence& evidence,
                const std::function<void(const Plan&)>& see_plan);

}  // namespace maskfile::app
