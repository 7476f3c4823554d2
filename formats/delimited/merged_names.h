#pragma once

#include <optional>

#include "formats/delimited/table.h"

// A names row that has lost its line end has taken in the first record, and is copied with it.
// Only the records after it can tell, so these look ahead. They leave the chunk's records as they were.
namespace maskfile::delimited {

// Has the next record, if there is one, as many fields as the names row? Nothing if more bytes are needed.
std::optional<bool> next_record_fits_names(const Format& format, const Table& table, Chunk& chunk,
                                           bool at_end);

// Rejects or doubts the names row, which is the chunk's last record, if `"keep": "*"` would let a record pass
// as further names. False if more bytes are needed.
bool check_for_merged_record(const Format& format, const Table& table, Chunk& chunk, bool at_end);

}  // namespace maskfile::delimited
