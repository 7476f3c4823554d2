#pragma once

#include <span>

#include "init/sample.h"

namespace maskfile::init {

// Adds to `keys` the delimiter, quote, escape and comment under which the file's first records are most
// regular.
void guess_dialect(const Sample& sample, Json& keys);

// The commonest number of fields, where that can be more than one.
size_t usual_width(std::span<const Row> rows);
// The share of the rows that have several fields and start with a record type's code.
double coded_share(std::span<const Row> rows);

}  // namespace maskfile::init
