#pragma once

#include "base/embedded_files.h"

namespace maskfile::prose {

// The files of the folder `words`.
EmbeddedFiles word_files();

}  // namespace maskfile::prose
