#pragma once

#include <memory>

#include "engine/chunk_observer.h"
#include "verify/search/search_state.h"

namespace maskfile::verify {

// The first pass, for one worker: watches a file being masked, puts its originals into the index, and writes
// a summary of each record that the masked file should have.
std::unique_ptr<ChunkObserver> make_original_reader(SearchState& state, FileState& file,
                                                    bool is_the_real_run);

// Spaces alone read back as nothing in some formats, so both passes take them for nothing.
inline bool is_blank_value(std::string_view value) {
  return value.empty() || (value[0] == ' ' && trim_spaces(value).empty());
}

}  // namespace maskfile::verify
