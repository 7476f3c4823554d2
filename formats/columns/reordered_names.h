#pragma once

#include <optional>
#include <span>
#include <string>

#include "api/chunk.h"
#include "formats/columns/column_map.h"

namespace maskfile {

std::optional<RecordId> first_body_record(const FileSpec& spec, const Chunk& chunk);

// A file may start with a names row that its format does not expect. If that row holds a layout's `columns`
// in another order, every record after it would be masked in the wrong places.
std::optional<Problem> find_reordered_names(std::span<const std::string> values,
                                            std::span<const ColumnMap> maps);

// The same for a line with no delimiters, in which the names stand between spaces.
std::optional<Problem> find_reordered_names(std::string_view line, std::span<const ColumnMap> maps);

}  // namespace maskfile
