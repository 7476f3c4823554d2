#pragma once

#include <optional>

#include "formats/delimited/table.h"

// FieldCounts holds each record to the first of its layout, which proves nothing if that is the only one. A
// file of one row is ordinary, so such a record is doubted only if its values show damage.
namespace maskfile::delimited {

// After the last chunk.
std::optional<Problem> find_damaged_lone_record(const Table& table);

}  // namespace maskfile::delimited
