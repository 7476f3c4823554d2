#pragma once

#include <memory>

#include "config/plan.h"

namespace maskfile {

// Gives the plan the decimal mark of the format file's own `locale`, which may be null, and returns that
// locale as the rules are to inherit it. The layouts must have been read.
std::shared_ptr<const Locale> apply_file_locale(const std::shared_ptr<const Locale>& locale, Plan& plan);

// Is the input read as UTF-8 only because nothing names its encoding?
bool assumes_utf8(const Plan& plan);

}  // namespace maskfile
