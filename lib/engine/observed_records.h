#pragma once

#include "engine/masking.h"
#include "engine/observer.h"

namespace maskfile {

// Shows an observer the chunk's records before `stop`. False once it wants no more.
bool pass_records_to_observer(const Plan& plan, Reader& reader, Masking& masking, const Chunk& chunk,
                              RecordId stop, uint64_t first_line, Observer& observer);

}  // namespace maskfile
