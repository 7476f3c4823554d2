#pragma once

#include <memory>

#include "io/output.h"

namespace maskfile::io {

// Each writes a single member or frame to `file`, since many readers silently stop after the first.
std::unique_ptr<Output> make_gzip_writer(std::unique_ptr<Output> file);
std::unique_ptr<Output> make_zstd_writer(std::unique_ptr<Output> file, size_t threads);

// What the two have in common: the stream is ended once, before the file is synced.
class CompressedOutput : public Output {
 public:
  explicit CompressedOutput(std::unique_ptr<Output> file) : file_(std::move(file)) {}

  void sync() final {
    if (!has_ended_) end_stream();
    has_ended_ = true;
    file_->sync();
  }
  void commit() final {
    sync();
    file_->commit();
  }
  uint64_t stored_size() const final { return file_->stored_size(); }

 protected:
  Output& file() { return *file_; }

 private:
  virtual void end_stream() = 0;

  std::unique_ptr<Output> file_;
  bool has_ended_ = false;
};

}  // namespace maskfile::io
