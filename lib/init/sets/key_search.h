#pragma once

#include "init/sets/source_table.h"

namespace maskfile::init {

// Takes the keys and references that the schema declares.
void take_declared_keys(SourceSet& set);
// Finds those that it does not, from names and from the overlap of values, and notes how sure each is.
void guess_keys(SourceSet& set);

}  // namespace maskfile::init
