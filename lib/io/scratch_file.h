#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "io/descriptor.h"

namespace maskfile {

// A file in $TMPDIR, or else /tmp, that has no name and vanishes with this object or the program. Any thread
// may read and write it. Failures are thrown as Errors.
class ScratchFile {
 public:
  ScratchFile();

  void write_at(uint64_t offset, std::string_view bytes) const;
  void read_at(uint64_t offset, std::span<char> bytes) const;
  // By which this process can open it again.
  std::string path() const;

 private:
  std::string name_;  // for errors
  io::Descriptor file_;
};

}  // namespace maskfile
