#pragma once

#include <span>
#include <string>

#include "init/column.h"

namespace maskfile::init {

// A short table for the one who must review a draft: first the choices that are least sure, then what is
// masked, then what is kept. It is safe to send to a terminal, and its lines fit in `width`.
std::string summarise(std::span<const FieldChoice> fields, size_t width);

}  // namespace maskfile::init
