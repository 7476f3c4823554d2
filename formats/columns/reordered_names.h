#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/chunk.h"
#include "formats/columns/column_map.h"

namespace maskfile {

// The headers and the first body record, as far as the chunk has them.
std::vector<RecordId> top_records(const FileSpec& spec, const Chunk& chunk);

// A file may start with a names row that its format does not expect. If that row holds a layout's `columns`
// in another order, every record after it would be masked in the wrong places. In a header only their
// order counts, since a tag may stand before them.
std::optional<Problem> find_reordered_names(std::span<const std::string> values,
                                            std::span<const ColumnMap> maps, bool is_header);

// The same for a line with no delimiters, in which the names stand between spaces.
std::optional<Problem> find_reordered_names(std::string_view line, std::span<const ColumnMap> maps);

}  // namespace maskfile
