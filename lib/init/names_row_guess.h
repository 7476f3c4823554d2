#pragma once

#include <optional>
#include <span>

#include "init/sample.h"

namespace maskfile::init {

// Which of a file's first rows names its columns, if one clearly does. `width` is their usual number of
// fields.
std::optional<size_t> find_names_row(std::span<const Row> rows, size_t width);

}  // namespace maskfile::init
