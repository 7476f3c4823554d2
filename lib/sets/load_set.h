#pragma once

#include <string>
#include <string_view>

#include "config/load.h"
#include "sets/data_set.h"

namespace maskfile::sets {

// Is this format file a data set? False if it is no JSON.
bool is_set(std::string_view text);

// Checks and compiles a set, as compile_plan() does a single format. Throws one Error with all of its
// mistakes.
DataSet compile_set(std::string_view text, const std::string& path, const LoadSetting& setting);

}  // namespace maskfile::sets
