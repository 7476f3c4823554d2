#pragma once

#include <sys/stat.h>

#include <string>
#include <string_view>

#include "io/descriptor.h"

namespace maskfile::io {

// How a regular file stood when it was opened, to tell later whether what was read is one whole delivery.
class FileState {
 public:
  // `path` is what `file` was opened by, or `-`.
  FileState(const Descriptor& file, std::string path);

  // "cut", "replaced" or the like; empty if the content is as it was. A file that was only moved, linked,
  // removed or given other permissions has not changed.
  std::string_view find_change(const Descriptor& file) const;

 private:
  std::string path_;
  struct stat opened_ = {};
};

}  // namespace maskfile::io
