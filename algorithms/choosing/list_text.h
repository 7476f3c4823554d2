#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/algorithm.h"

namespace maskfile::algorithms {

struct ListLine {
  std::string_view text;
  size_t number = 0;  // from 1
};

// The lines that are not blank, whatever ends them.
std::vector<ListLine> list_lines(std::string_view text);
// The same, without the spaces and tabs around each.
std::vector<std::string_view> list_entries(std::string_view text);

// For a rule that takes `file` or `values`: fails unless it has exactly one, and tells whether that is
// `file`.
bool takes_list_file(Setup& setup);
// The rule's `file` as UTF-8 with no BOM. Like a data file, it is read as Windows-1252 if it is not UTF-8.
std::string read_list_file(Setup& setup);

}  // namespace maskfile::algorithms
