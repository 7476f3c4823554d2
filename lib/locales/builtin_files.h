#pragma once

#include "base/embedded_files.h"

namespace maskfile {

// The files of lib/locales/lists.
EmbeddedFiles builtin_locale_files();

}  // namespace maskfile
