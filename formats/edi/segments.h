#pragma once

#include "api/format.h"
#include "formats/edi/envelope.h"

namespace maskfile::edi {

// Appends a record for each whole segment. White space after a terminator belongs to it.
void frame_segments(const Envelope& envelope, Chunk& chunk, const Framing& framing);

// Is the byte at `at` made ordinary by EDIFACT's release character?
bool is_released(const Envelope& envelope, std::string_view text, size_t at);

// Nothing but padding, or EDIFACT's UNA, which holds only the separators.
bool is_filler_segment(const Envelope& envelope, std::string_view text);

}  // namespace maskfile::edi
