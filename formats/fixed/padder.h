#pragma once

#include <string_view>

#include "formats/columns/values.h"
#include "formats/fixed/grid.h"

namespace maskfile::fixed {

// What a cell's result must fit in, in the unit of the widths.
struct Room {
  uint32_t width = 0;
  uint32_t present = 0;  // how much of it the line has; the result is padded this far at least
  uint32_t gap = 0;      // between the end of a short line and a total that lies beyond it
  bool right_aligned = false;
  bool counts_bytes = false;  // the line is not UTF-8, so each byte is a character
};

// Fits results into their columns.
class Padder {
 public:
  explicit Padder(const Grid& grid);

  // `original` is what the line has of the column.
  const Fault* write(std::string_view result, Marks marks, const Room& room, std::string_view original,
                     std::string_view line, Buffer& out);

 private:
  bool holds_line_end(std::string_view result) const;

  const Grid& grid_;
  Ruler ruler_;
  ValueCodec codec_;
  bool is_utf8_;
  Buffer encoded_;
};

}  // namespace maskfile::fixed
