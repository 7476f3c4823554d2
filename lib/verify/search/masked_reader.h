#pragma once

#include <memory>

#include "engine/chunk_observer.h"
#include "verify/search/search_state.h"

namespace maskfile::verify {

// The second pass, for one worker: pairs the records of a masked file with their summaries, compares masked
// values with their originals, and searches all else.
std::unique_ptr<ChunkObserver> make_masked_reader(SearchState& state, FileState& file);

}  // namespace maskfile::verify
