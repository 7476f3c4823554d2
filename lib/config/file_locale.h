#pragma once

#include <memory>
#include <string>

#include "config/plan.h"
#include "json/mistakes.h"

namespace maskfile {

// The format file's own `locale`, if `name` is set; it also gives the plan its decimal mark. The layouts must
// have been read, and no condition compiled.
std::shared_ptr<const Locale> read_file_locale(const Json* name, const std::string& folder, Plan& plan,
                                               Mistakes& mistakes);

}  // namespace maskfile
