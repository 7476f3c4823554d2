#pragma once

#include <vector>

#include "init/copybook/kind_draft.h"
#include "init/copybook/record_file.h"

namespace maskfile::init {

// Reads the whole file, and turns each field that counts or adds up the records before it into a control
// total.
void find_record_totals(const RecordFile& file, const RecordDivision& division,
                        std::vector<KindDraft>& drafts);

}  // namespace maskfile::init
