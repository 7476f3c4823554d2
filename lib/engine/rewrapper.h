#pragma once

#include <string_view>

#include "api/wrapping.h"
#include "base/buffer.h"

namespace maskfile {

// Wraps the output at the input's column again, since results of other lengths have moved its line breaks.
// It takes the chunks in order.
class Rewrapper {
 public:
  // Replaces the contents of `out`.
  std::string_view wrap(const Wrapping& wrapping, std::string_view text, bool is_last, Buffer& out);

 private:
  size_t column_ = 0;  // in characters
  bool is_after_break_ = false;
};

}  // namespace maskfile
