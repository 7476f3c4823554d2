#pragma once

#include "init/inventory/file_layout.h"

namespace maskfile::init {

// An inventory names its record types, but not the values that select them. This reads the whole file and
// gives each type a `when`, or leaves it empty if the file does not show one.
void find_type_conditions(Sample& sample, FileLayout& layout);

}  // namespace maskfile::init
