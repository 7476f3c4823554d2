#pragma once

#include <cstddef>
#include <string_view>

#include "base/embedded_files.h"

namespace maskfile {

EmbeddedFiles currency_files();

// The size of the currency sign or ISO 4217 code that `text` starts with, or 0. Only known ones count, since
// whatever stands beside a number is copied to the output.
size_t currency_size(std::string_view text);

}  // namespace maskfile
