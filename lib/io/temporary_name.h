#pragma once

#include <string>

namespace maskfile::io {

// A fresh hidden name in a folder. The file or folder that bears it is removed with this object, or by a
// signal that ends the program first.
class TemporaryName {
 public:
  explicit TemporaryName(const std::string& folder);
  TemporaryName(const TemporaryName&) = delete;
  ~TemporaryName();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  size_t slot_ = 0;
};

}  // namespace maskfile::io
