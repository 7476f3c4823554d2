#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.h"

namespace maskfile {

// A file's text: decompressed, and turned into UTF-8 if it has another encoding. A BOM stays, as U+FEFF.
// Failures are thrown as Errors, after all the good text before them has been read.
class Input {
 public:
  virtual ~Input() = default;

  // Waits for at least one byte. Returns 0 at the end, and once cancel() has been called.
  virtual size_t read(char* into, size_t most) = 0;
  // False if read() would still be waiting for a pipe after this long.
  virtual bool ready(int milliseconds) = 0;
  virtual const Encoding& encoding() const = 0;
  // After a failed run, cancelled or not: reads on in a compressed file and throws if it is damaged, which
  // can look like bad data long before a checksum tells. To end promptly it spares pipes, and stops at 256
  // MiB.
  virtual void check_integrity() = 0;
  // Throws if the file has been cut, added to, rewritten or replaced since it was opened. Reading to the end
  // and check_integrity() do this too.
  virtual void check_unchanged() const {}

  // These three may be called from any thread.
  virtual void cancel() = 0;
  virtual uint64_t stored_bytes_read() const = 0;
  virtual std::optional<uint64_t> stored_size() const = 0;
};

// Sees a file's bytes as they are stored, in order, while they are read.
using StoredBytesWatcher = std::function<void(std::string_view)>;

// `-` is standard input.
std::unique_ptr<Input> open_input(const std::string& path, const StatedEncoding& encoding,
                                  const StoredBytesWatcher& watcher = {});
// The same over bytes in memory.
std::unique_ptr<Input> open_bytes(std::string bytes, const StatedEncoding& encoding);

bool is_known_encoding(const std::string& name);

}  // namespace maskfile
