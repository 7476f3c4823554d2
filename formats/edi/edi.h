#pragma once

#include "api/format.h"

namespace maskfile {

// X12, EDIFACT and HL7 v2: the dialects whose envelope names their separators.
FormatType edi_format();

}  // namespace maskfile
