#pragma once

#include "api/algorithm.h"
#include "api/format.h"

namespace maskfile {

// The JSON Schema of a format file, for editors.
Json format_schema(const FormatTypes& formats, const Algorithms& algorithms);

}  // namespace maskfile
