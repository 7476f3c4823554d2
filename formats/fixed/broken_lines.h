#pragma once

#include <cstddef>
#include <optional>

#include "api/chunk.h"

namespace maskfile::fixed {

// A line end that strays into a record leaves two short lines, and the second has its values in the wrong
// columns. Short lines are also what a file has whose trailing spaces were trimmed, where two may add up to a
// record's width by chance. So that counts only as long as every other line so far was whole.
class BrokenLines {
 public:
  bool is_file_trimmed() const { return is_trimmed_; }

  // Takes each line in order. `width` is its layout's, or 0 if it may have any.
  std::optional<Problem> take(size_t length, size_t width) {
    if (missing_ != 0) {
      is_trimmed_ = length != missing_;
      missing_ = 0;
      if (is_trimmed_) return std::nullopt;
      return Problem{"this line and the one before add up to one record, whose end would pass unmasked",
                     "remove the line end between them; if lines may be short, set \"ragged\": true"};
    }
    missing_ = length < width ? width - length : 0;
    return std::nullopt;
  }

 private:
  size_t missing_ = 0;  // from the line before
  bool is_trimmed_ = false;
};

}  // namespace maskfile::fixed
