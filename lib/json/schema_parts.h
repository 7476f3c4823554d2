#pragma once

#include <string_view>
#include <vector>

#include "json/value.h"

// Small pieces of a JSON Schema.
namespace maskfile::schema_parts {

Json object_with(std::string_view key, Json member);
Json strings(const std::vector<std::string_view>& texts);
Json typed(std::string_view type);
Json list_of(Json item);
Json map_of(Json member);
Json either(Json first, Json second);
// To a schema under #/$defs.
Json reference_to(std::string_view name);

}  // namespace maskfile::schema_parts
