#pragma once

#include <string>

#include "init/sample.h"

namespace maskfile::init {

// For a file that is not UTF-8: the encoding in which its first line is a row of known names, where
// Windows-1252 makes little of it. Empty if there is none.
std::string guess_encoding(const Sample& sample);

}  // namespace maskfile::init
