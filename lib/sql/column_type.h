#pragma once

#include "sql/schema.h"

namespace maskfile::sql {

// Reads a type such as `character varying(15)` or `int unsigned`, and leaves the cursor at what follows it.
Domain read_type(Cursor& cursor, const Schema& schema);

std::string in_lower_case(std::string text);

}  // namespace maskfile::sql
