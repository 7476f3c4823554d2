#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/error.h"
#include "io/source.h"

namespace maskfile::io {

// The start of a chain: bytes as a file, a pipe or memory holds them.
class StoredSource : public Source {
 public:
  size_t read(char* into, size_t most) final;
  bool ready(int milliseconds) final { return ended_ || cancelled_ || wait(milliseconds); }
  // Ends a pipe or a device at once. A file can still be read.
  void cancel();
  // Before the first read().
  void watch(const std::function<void(std::string_view)>& watcher) { watcher_ = watcher; }

  bool is_cancelled() const { return cancelled_; }
  uint64_t bytes_read() const { return bytes_read_; }
  // Unknown for pipes and devices, which are also the only sources that can stall.
  virtual std::optional<uint64_t> size() const = 0;
  // As in Input.
  virtual void check_unchanged() const {}

 private:
  virtual size_t fetch(char* into, size_t most) = 0;
  virtual bool wait(int /*milliseconds*/) { return true; }
  virtual void wake() {}

  std::atomic<uint64_t> bytes_read_ = 0;
  std::atomic<bool> cancelled_ = false;
  bool ended_ = false;
  std::function<void(std::string_view)> watcher_;
};

// `-` is standard input. Errors have `status` and call the file `name`.
std::unique_ptr<StoredSource> open_stored(const std::string& path, const std::string& name, Status status);
std::unique_ptr<StoredSource> store_bytes(std::string bytes);

}  // namespace maskfile::io
