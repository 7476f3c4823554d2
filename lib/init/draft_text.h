#pragma once

#include <string>
#include <vector>

#include "init/layout_draft.h"

namespace maskfile::init {

// The format file.
Json write_draft(const Outline& outline, const std::vector<LayoutDraft>& layouts,
                 const std::string& description);

// Moves each list of rules to `rules`, so that `mask` stays short enough to read.
void name_rule_lists(Json& format);

}  // namespace maskfile::init
