#pragma once

#include <optional>

#include "api/format.h"

namespace maskfile {

// Blank lines and comments are held in memory while the records before them could still be the trailer, and
// above the body. These bound that.
inline constexpr size_t kMostHeldLines = 1'000'000;

Problem too_many_held_lines();

// The first record from which too much had to be held back to keep the last `trailer_records` in hand. It is
// the same however the file was divided into chunks.
std::optional<size_t> find_overlong_hold(const Chunk& chunk, const Format& format, size_t trailer_records,
                                         size_t max_record_size);

}  // namespace maskfile
