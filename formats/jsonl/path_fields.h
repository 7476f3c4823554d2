#pragma once

#include "api/field_model.h"

namespace maskfile::jsonl {

// Fields that are paths, such as `a.b[*].c`. Double quotes are part of their spelling.
const FieldModel& path_fields();

}  // namespace maskfile::jsonl
