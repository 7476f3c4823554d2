#pragma once

#include <string>

#include "config/plan.h"

namespace maskfile::verify {

// Files of one format. The plans must outlive the verification.
struct Table {
  std::string name;     // empty if there is only one
  const Plan* masking;  // under the job's key, or else under any fixed one
  const Plan* reading;  // of Mode::kInspect
};

}  // namespace maskfile::verify
