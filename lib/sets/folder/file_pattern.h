#pragma once

#include <string>
#include <string_view>

namespace maskfile::sets {

// Does a pattern cover a path within a set's folder? `*` stands for any part of one name, and `**` for any
// number of folders. A pattern that matches a folder covers all inside it, and `a.csv` also covers
// `a.csv.gz`.
bool matches_path(std::string_view pattern, std::string_view path);

// Without `.gz` or `.zst`.
std::string_view without_compression(std::string_view path);

}  // namespace maskfile::sets
