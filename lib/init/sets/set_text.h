#pragma once

#include "init/sets/source_table.h"

namespace maskfile::init {

// The format file of a set whose tables are drafted. What all of them say stands once, at the top.
Json write_set(const SourceSet& set, Json named_rules);

}  // namespace maskfile::init
