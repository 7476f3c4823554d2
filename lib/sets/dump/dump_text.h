#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "io/input.h"

namespace maskfile::sets {

// A dump's text, with what has been read of it but not yet used.
struct DumpText {
  Input& input;
  std::string name;  // printable
  std::string held;
  size_t used = 0;    // of `held`
  uint64_t line = 1;  // on which unused() starts
  bool is_in_rows = false;
  bool starts_line = true;  // while in rows: unused() does

  std::string_view unused() const { return std::string_view(held).substr(used); }
  // Adds to unused(), waiting for at most one read. False at the end.
  bool read_more(size_t most);
};

// The rows of the COPY block at which `text` stands, as a file of their own that starts with `names_row`.
// They end before the line `\.`, which stays in the text. Cancelling them leaves the dump readable.
std::unique_ptr<Input> open_rows(DumpText& text, std::string names_row, std::shared_ptr<void> owner);

}  // namespace maskfile::sets
