#pragma once

#include "api/option.h"

// The keys that make a format file a data set.
namespace maskfile {

inline constexpr std::string_view kDumpType = "pg_dump";

// At the top, beside those of a format.
const Options& set_keys();
// In a table, beside the same.
const Options& table_keys();

}  // namespace maskfile
