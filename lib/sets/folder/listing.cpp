#include "sets/folder/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>

#include "base/text.h"
#include "io/descriptor.h"

namespace maskfile::sets {
namespace {

// A link that leads back to a folder above it ends in ELOOP from the system.
void list_into(const std::string& top, const std::string& prefix, Links links,
               std::vector<ListedFile>& files) {
  const std::string folder = path_in(top, prefix);
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(folder.c_str()), closedir);
  if (!entries) throw io::read_error(printable(folder), errno);
  for (;;) {
    errno = 0;
    const dirent* entry = readdir(entries.get());
    if (entry == nullptr && errno != 0) throw io::read_error(printable(folder), errno);
    if (entry == nullptr) return;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    struct stat facts = {};
    const bool exists = fstatat(dirfd(entries.get()), entry->d_name, &facts,
                                links == Links::kListed ? AT_SYMLINK_NOFOLLOW : 0) == 0;
    if (exists && S_ISDIR(facts.st_mode)) {
      list_into(top, concat(prefix, name, '/'), links, files);
    } else {
      files.push_back(
          {concat(prefix, name), static_cast<uint64_t>(facts.st_size), exists && S_ISREG(facts.st_mode)});
    }
  }
}

std::string resolved(const std::string& path) {
  std::error_code ignored;
  return path_in(std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored), "");
}

}  // namespace

bool is_folder(const std::string& path) {
  struct stat facts = {};
  return path != "-" && stat(path.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool is_regular_file(const std::string& path) {
  struct stat facts = {};
  return path != "-" && stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode);
}

std::string path_in(const std::string& folder, const std::string& path) {
  return concat(folder, folder.ends_with('/') ? "" : "/", path);
}

std::vector<ListedFile> list_files(const std::string& folder, Links links) {
  std::vector<ListedFile> files;
  list_into(folder, "", links, files);
  std::ranges::sort(files, {}, &ListedFile::path);
  return files;
}

bool lies_in(const std::string& path, const std::string& folder) {
  return path != "-" && resolved(path).starts_with(resolved(folder));
}

}  // namespace maskfile::sets
