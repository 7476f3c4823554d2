#pragma once

#include <optional>
#include <string>

#include "api/format.h"
#include "formats/columns/escapes.h"
#include "formats/columns/line_keys.h"

// The keys that only a delimited file's format has.
namespace maskfile::delimited {

struct Settings {
  std::optional<std::string> delimiter;
  std::optional<char> quote = '"';
  std::optional<char> escape;
  std::optional<bool> names_row;
  LineSettings lines;
  bool names_row_is_proven = false;  // as it is in a masked file, since the original's was
  Escapes::Style escape_style = Escapes::Style::kNextByte;
};

inline const Settings& settings_of(const FileSpec& spec) {
  return std::any_cast<const Settings&>(spec.own);
}

Options file_keys();
Options layout_keys();
void read_file_keys(const Members& keys, FileSpec& spec, Mistakes& mistakes);
void read_layout_keys(const Members& keys, LayoutSpec& layout, Mistakes& mistakes);

}  // namespace maskfile::delimited
