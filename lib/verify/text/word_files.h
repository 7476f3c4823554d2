#pragma once

#include "base/embedded_files.h"

namespace maskfile::verify {

// The files of lib/verify/words.
EmbeddedFiles word_files();

}  // namespace maskfile::verify
