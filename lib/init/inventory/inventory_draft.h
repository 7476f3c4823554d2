#pragma once

#include <string>

#include "init/draft.h"

namespace maskfile::init {

// Turns the Delphix file inventory at `inventory_path` into a format, or into a set if it names several
// files. The request's path is a file, or a folder of them. Rows that cannot be mapped are the draft's flaw.
FormatDraft draft_from_inventory(const DraftRequest& request, const std::string& inventory_path);

}  // namespace maskfile::init
