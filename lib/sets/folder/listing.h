#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace maskfile::sets {

struct ListedFile {
  std::string path;  // within the folder
  uint64_t size = 0;
  bool is_regular = true;  // else a pipe, a device or a link
};

enum class Links { kFollowed, kListed };

bool is_folder(const std::string& path);
bool is_regular_file(const std::string& path);
std::string path_in(const std::string& folder, const std::string& path);

// All but the folders under `folder`, at any depth, in the order of their paths. Throws if any cannot be
// read.
std::vector<ListedFile> list_files(const std::string& folder, Links links);

// Is `path`, which need not exist yet, that folder or inside it? Sees through links.
bool lies_in(const std::string& path, const std::string& folder);

}  // namespace maskfile::sets
