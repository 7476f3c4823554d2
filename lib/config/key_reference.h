#pragma once

#include <string>

#include "api/format.h"

namespace maskfile {

// A page of every key that a format file of these types may have.
std::string keys_markdown(const FormatTypes& formats);

}  // namespace maskfile
