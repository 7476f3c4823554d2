#pragma once

#include <span>
#include <string>

#include "formats/delimited/table.h"

// Finds a record at the end of a line whose number of fields nothing checks; see columns/joined_record.h. The
// line's last value and the record's first have become one: `TRL|12` and `C|7|Ida` give `TRL|12C|7|Ida`.
namespace maskfile::delimited {

// Doubts the header that ends the chunk, if no names row follows it. False if more bytes are needed.
bool check_for_joined_header(const Format& format, const Table& table, Chunk& chunk, bool at_end);

// In the chunk's turn, once Table::first_records has taken it.
void check_for_joined_trailers(const Table& table, Chunk& chunk);

// Do the values of a line of the layout `own` end in a record of a layout that masks?
bool ends_in_masked_record(const Table& table, std::span<const std::string> line, size_t own);

}  // namespace maskfile::delimited
