#pragma once

#include <functional>
#include <memory>
#include <string>

#include "io/input.h"

namespace maskfile::init {

// Reads up to `most` bytes, or all there are.
std::string read_start(Input& input, size_t most);

// `start`, which has been read from `input`, and then the rest of it.
std::unique_ptr<Input> with_start_again(std::string start, std::unique_ptr<Input> input);

// The texts of a table's parts as one. A later part's first line is left out if it repeats the first part's.
std::unique_ptr<Input> join_parts(size_t count, std::function<std::unique_ptr<Input>(size_t)> open_part);

}  // namespace maskfile::init
