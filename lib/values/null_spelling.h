#pragma once

#include <string_view>

namespace maskfile {

// Such as NULL, \N, or the dashes that sqlcmd puts under the names.
bool is_null_spelling(std::string_view value);

}  // namespace maskfile
