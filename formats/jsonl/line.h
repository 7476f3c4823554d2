#pragma once

#include <optional>
#include <string_view>

#include "api/format.h"

// Where a line of JSON Lines ends, and what to say of one that is not an object.
namespace maskfile::jsonl {

// Appends a record for each line. A line ends in LF or CRLF, or in a CR that cannot be white space inside its
// object.
void frame_json_lines(Chunk& chunk, const Framing& framing);

// Is the line `null`, and does the format list that in `nulls`? A change feed marks a deleted row so.
bool is_tombstone(const FileSpec& spec, std::string_view line);

// Why the line is not exactly one valid JSON object.
Problem bad_line_problem(std::string_view line);

// A fatal problem if the body starts like one JSON document, not like JSON Lines. Set aside line by line,
// such a file could have its inner objects taken for records, where the paths would miss them.
std::optional<Problem> whole_document_problem(std::string_view first_line);

}  // namespace maskfile::jsonl
