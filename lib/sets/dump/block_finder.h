#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "io/input.h"

namespace maskfile::sets {

// Opens the COPY blocks of a dump in a file by their lines. Taken in their order and one at a time, they cost
// one reading of the dump; going back starts it again.
class BlockFinder {
 public:
  // `name` is for messages.
  BlockFinder(std::string path, std::string name, std::string encoding, size_t max_statement_size);

  // As DumpReader::open_block() gives it. It may outlive the finder.
  std::unique_ptr<Input> open(uint64_t line);

 private:
  struct Reading;

  std::string path_;
  std::string name_;
  std::string encoding_;
  size_t max_statement_size_;
  std::mutex mutex_;
  std::shared_ptr<Reading> reading_;
};

}  // namespace maskfile::sets
