#pragma once

#include "formats/fixed/grid.h"

// Finds a record at the end of a header or a trailer; see columns/joined_record.h.
namespace maskfile::fixed {

// Doubts the header that ends the chunk. False if more bytes are needed.
bool check_for_joined_header(const Format& format, const Grid& grid, Chunk& chunk, bool at_end);

// For each chunk, in its turn.
void check_for_joined_trailers(const Grid& grid, Chunk& chunk);

}  // namespace maskfile::fixed
