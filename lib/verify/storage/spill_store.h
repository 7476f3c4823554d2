#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "crypto/key.h"
#include "io/scratch_file.h"

namespace maskfile::verify {

// Holds blocks of hashes: in memory up to an allowance, and beyond it in a nameless file, encrypted under a
// random key that never leaves this process. Any thread may call it.
class SpillStore {
 public:
  struct Block {
    std::unique_ptr<char[]> bytes;  // null if it is in the file
    uint64_t offset = 0;
    size_t size = 0;
  };

  explicit SpillStore(uint64_t memory) : memory_left_(static_cast<int64_t>(memory)) {}

  Block put(std::string_view bytes);
  // The bytes are the block's own, or lie in `scratch`.
  std::string_view get(const Block& block, Buffer& scratch) const;
  // Gives a block's memory back.
  void release(Block& block);

  uint64_t spilled_bytes() const { return file_size_; }

 private:
  std::atomic<int64_t> memory_left_;
  std::atomic<uint64_t> file_size_ = 0;
  std::once_flag opened_;
  std::optional<ScratchFile> file_;
  Key key_{};
};

}  // namespace maskfile::verify
