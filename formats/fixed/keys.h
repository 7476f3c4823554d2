#pragma once

#include "api/format.h"
#include "formats/columns/line_keys.h"

// The keys that only a fixed-width file's format has.
namespace maskfile::fixed {

struct Settings {
  bool widths_in_bytes = false;
  size_t record_length = 0;  // 0: records end in line ends
  LineSettings lines;
  bool has_descriptors = false;
  bool states_unit = false;
};

inline const Settings& settings_of(const FileSpec& spec) {
  return std::any_cast<const Settings&>(spec.own);
}

Options file_keys();
Options layout_keys();
const ObjectKind& column_object();
void read_file_keys(const Members& keys, FileSpec& spec, Mistakes& mistakes);
void read_layout_keys(const Members& keys, LayoutSpec& layout, Mistakes& mistakes);

}  // namespace maskfile::fixed
