#pragma once

#include <string_view>

#include "base/embedded_files.h"

// The files of algorithms/lists, one entry a line. They are constant data, so a list costs nothing until a
// rule reads it.
namespace maskfile::algorithms::lists {

EmbeddedFiles files();

extern const std::string_view first_names;
extern const std::string_view last_names;
extern const std::string_view street_names;
extern const std::string_view street_types;
extern const std::string_view cities;
extern const std::string_view company_names;
extern const std::string_view company_trades;

}  // namespace maskfile::algorithms::lists
