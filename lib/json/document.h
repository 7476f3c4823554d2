#pragma once

#include <optional>
#include <string_view>

#include "json/mistakes.h"
#include "json/value.h"

namespace maskfile {

inline constexpr size_t kMaxDocumentDepth = 64;

// Reads a whole JSON text, such as a format file, and gives every value its path, starting from `root`.
// A repeated key is a mistake. So is bad syntax, which gives nothing and is reported with line and column.
std::optional<Json> parse_document(std::string_view text, Mistakes& mistakes, std::string_view root = "$");

}  // namespace maskfile
