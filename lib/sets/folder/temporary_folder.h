#pragma once

#include <string>

namespace maskfile::sets {

// A new hidden folder in `parent`. It is removed with all in it along with this object, or by a signal that
// ends the program first. At most three exist at a time, all made by one thread.
class TemporaryFolder {
 public:
  // `name` is for errors.
  TemporaryFolder(const std::string& parent, const std::string& name);
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  size_t slot_ = 0;
};

}  // namespace maskfile::sets
