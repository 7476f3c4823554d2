#pragma once

#include "init/copybook/kind_draft.h"

namespace maskfile::init {

// A text may have its length in the number before it, as a DB2 VARCHAR has. Its reader would cut a longer
// result, so this gives such a text a rule that keeps the length.
void keep_stated_lengths(const mainframe::CodePage& page, KindDraft& draft);

}  // namespace maskfile::init
