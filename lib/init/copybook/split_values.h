#pragma once

#include "init/copybook/kind_draft.h"

namespace maskfile::init {

// Masks the kept parts of values that cannot become one column: a group of packed, binary or signed numbers,
// and a table of single characters. `draft.must_stay` has to be filled.
void mask_split_values(const copybook::Item& root, const RecordKind& kind, const mainframe::CodePage& page,
                       KindDraft& draft);

}  // namespace maskfile::init
