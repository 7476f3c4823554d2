#pragma once

#include <vector>

#include "api/members.h"
#include "config/plan.h"

namespace maskfile {

const ObjectKind& accepted_find_object();

// Reads the key "accept" of a format file.
std::vector<AcceptedFind> read_accepted_finds(const Members& root, Mistakes& mistakes);

}  // namespace maskfile
