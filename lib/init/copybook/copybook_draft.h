#pragma once

#include "copybook/copybook.h"
#include "init/draft.h"

namespace maskfile::init {

copybook::Copybook load_copybook(const std::string& path);

// Drafts the format of a file of COBOL records from its copybook, and tries it on the file.
FormatDraft draft_from_copybook(const DraftRequest& request, copybook::Copybook book);

}  // namespace maskfile::init
