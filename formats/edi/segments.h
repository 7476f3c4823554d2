#pragma once

#include "api/format.h"
#include "api/wrapping.h"
#include "formats/edi/envelope.h"

namespace maskfile::edi {

// Appends a record for each whole segment. White space after a terminator belongs to it.
void frame_segments(const Envelope& envelope, Chunk& chunk, const Framing& framing);

// How many of a file's first bytes show whether it is wrapped.
inline constexpr size_t kWrappingWindow = 4096;

// How the file is wrapped, if its first lines all have one width and some of them end inside a segment.
std::optional<Wrapping> find_wrapping(const Envelope& envelope, std::string_view top);

// Is the byte at `at` made ordinary by EDIFACT's release character?
bool is_released(const Envelope& envelope, std::string_view text, size_t at);

// Nothing but padding, or EDIFACT's UNA, which holds only the separators.
bool is_filler_segment(const Envelope& envelope, std::string_view text);

}  // namespace maskfile::edi
