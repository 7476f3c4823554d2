#pragma once

#include <vector>

#include "init/layout_draft.h"

namespace maskfile::init {

// Makes a control total of each trailer field that equals a count or a sum. Any other figure in a header or
// trailer is masked if the body has masked numbers, whose true total it might be.
void guess_totals(std::vector<LayoutDraft>& layouts, bool fields_are_paths);

// Has a header or trailer a figure that is no count of the records, and so may be a sum?
bool has_unexplained_figure(const std::vector<LayoutDraft>& layouts);

}  // namespace maskfile::init
