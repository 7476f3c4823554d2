#pragma once

#include <span>
#include <vector>

#include "init/outline.h"

namespace maskfile::init {

// The further rows of titles that survey tools put under the names row. `rows` are those after it.
std::vector<TitleRow> find_title_rows(std::span<const Row> rows);

}  // namespace maskfile::init
