#pragma once

#include <memory>
#include <string>
#include <vector>

#include "locales/locale.h"

namespace maskfile {

// The built-in locale of that name, or else the folder of that name beside `folder`. Throws an Error if there
// is neither. `files_read`, if set, gets the path of each file when it is read, and must last until then.
std::shared_ptr<const Locale> open_locale(const std::string& name, const std::string& folder,
                                          std::vector<std::string>* files_read);

}  // namespace maskfile
