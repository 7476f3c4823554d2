#pragma once

#include <string>

namespace maskfile {

// A file that was cut into lines of one width, without regard to its records.
struct Wrapping {
  size_t width = 0;  // in characters
  std::string line_end;
};

}  // namespace maskfile
