#pragma once

#include <memory>
#include <string>

#include "base/encoding.h"

namespace maskfile::io {

// For an input whose format converts its text fields itself. `stated` may be empty, for UTF-8. Throws unless
// it is UTF-8 or has one byte for each character.
std::unique_ptr<Encoding> untranscoded_encoding(const std::string& stated);

}  // namespace maskfile::io
