#pragma once

#include <string>

#include "base/encoding.h"

namespace maskfile {

// The encoding in which to unmask the file. Where none is stated, a result is written as its record is, but a
// token is ASCII whatever it stands for. So the whole file is read first: it is Windows-1252 if it has bytes
// beyond ASCII and none of them make a UTF-8 character. A pipe cannot be read twice, and stays as stated.
StatedEncoding encoding_for_unmasking(const std::string& path, const StatedEncoding& stated);

}  // namespace maskfile
