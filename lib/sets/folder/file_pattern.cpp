#include "sets/folder/file_pattern.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace maskfile::sets {
namespace {

std::string_view take_segment(std::string_view& path) {
  const std::string_view first = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(first.size() + 1, path.size()));
  return first;
}

// Only the latest `**` is ever gone back to, so the time stays the product of the two lengths.
bool covers(std::string_view pattern, std::string_view path) {
  std::string_view retry_pattern;
  std::string_view retry_path;
  while (!pattern.empty()) {
    const std::string_view wanted = take_segment(pattern);
    if (wanted == "**") {
      retry_pattern = pattern;
      retry_path = path;
    } else if (wanted != "." && (path.empty() || !matches_wildcard(wanted, take_segment(path)))) {
      if (retry_path.empty()) return false;
      take_segment(retry_path);
      pattern = retry_pattern;
      path = retry_path;
    }
  }
  return true;
}

}  // namespace

std::string_view without_compression(std::string_view path) {
  for (const std::string_view ending : {".gz", ".zst"}) {
    if (path.size() > ending.size() && equal_ignoring_case(path.substr(path.size() - ending.size()), ending))
      return path.substr(0, path.size() - ending.size());
  }
  return path;
}

bool matches_path(std::string_view pattern, std::string_view path) {
  return !pattern.empty() && (covers(pattern, path) || covers(pattern, without_compression(path)));
}

}  // namespace maskfile::sets
