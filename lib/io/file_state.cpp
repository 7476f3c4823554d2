#include "io/file_state.h"

#include <utility>

namespace maskfile::io {
namespace {

bool is_same_time(const timespec& a, const timespec& b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

}  // namespace

FileState::FileState(const Descriptor& file, std::string path) : path_(std::move(path)) {
  fstat(file.number(), &opened_);
}

std::string_view FileState::find_change(const Descriptor& file) const {
  struct stat named = {};
  const bool has_name = path_ != "-" && stat(path_.c_str(), &named) == 0;
  struct stat now = {};
  // Over NFS, a file that another machine has replaced is gone.
  if (fstat(file.number(), &now) != 0) return "replaced";
  if (has_name && (named.st_dev != now.st_dev || named.st_ino != now.st_ino)) return "replaced";
  if (now.st_size != opened_.st_size) return now.st_size < opened_.st_size ? "cut" : "added to";
  if (!is_same_time(now.st_mtim, opened_.st_mtim)) return "rewritten";
  // `cp -p` and `rsync --inplace` may put the old time back, but the time of the last change of any kind
  // cannot be set.
  const bool is_otherwise_explained = !has_name || now.st_nlink != opened_.st_nlink ||
                                      now.st_mode != opened_.st_mode || now.st_uid != opened_.st_uid ||
                                      now.st_gid != opened_.st_gid;
  return is_same_time(now.st_ctim, opened_.st_ctim) || is_otherwise_explained ? "" : "rewritten";
}

}  // namespace maskfile::io
