#include "io/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/text.h"
#include "io/compress.h"
#include "io/descriptor.h"
#include "io/destination.h"
#include "io/scratch_file.h"
#include "io/staged_file.h"

namespace maskfile {
namespace {

class DirectOutput final : public Output {
 public:
  DirectOutput(io::Descriptor stream, std::string name) : stream_(std::move(stream)), name_(std::move(name)) {
    if (!stream_.is_open()) throw io::write_error(name_, errno);
    stream_.enlarge_pipe();
  }

  void write(std::string_view bytes) override {
    stream_.write_all(bytes, name_);
    size_ += bytes.size();
  }
  void sync() override {}
  // The reader of a FIFO waits for this.
  void commit() override { stream_ = io::Descriptor(); }
  uint64_t stored_size() const override { return size_; }

 private:
  io::Descriptor stream_;
  std::string name_;
  uint64_t size_ = 0;
};

// Keeps the bytes for a pipe or a device in a scratch file until commit().
class DelayedOutput final : public Output {
 public:
  explicit DelayedOutput(std::unique_ptr<Output> stream) : stream_(std::move(stream)) {}

  void write(std::string_view bytes) override {
    held_.write_at(size_, bytes);
    size_ += bytes.size();
  }
  void sync() override {}
  void commit() override {
    std::string block(1 << 20, '\0');
    for (uint64_t at = 0; at < size_; at += block.size()) {
      block.resize(std::min<uint64_t>(block.size(), size_ - at));
      held_.read_at(at, block);
      stream_->write(block);
    }
    stream_->commit();
  }
  uint64_t stored_size() const override { return size_; }
  std::string held_path() const { return held_.path(); }

 private:
  std::unique_ptr<Output> stream_;
  ScratchFile held_;
  uint64_t size_ = 0;
};

std::unique_ptr<Output> open_uncompressed(const std::string& path, Secrecy secrecy) {
  const std::string name = path == "-" ? "standard output" : printable(path);
  io::Destination destination = io::find_destination(path);
  if (destination.descriptor) {
    // Our own files are all closed on exec, and what the user passed in cannot be.
    if (fcntl(*destination.descriptor, F_GETFD) != 0) throw io::write_error(name, EBADF);
    return std::make_unique<DirectOutput>(io::Descriptor::copy_of(*destination.descriptor), name);
  }
  struct stat facts = {};
  if (stat(path.c_str(), &facts) != 0) {
    if (errno != ENOENT || path.empty()) throw io::write_error(name, errno);
  } else if (!S_ISREG(facts.st_mode)) {
    return std::make_unique<DirectOutput>(io::Descriptor::open(path, O_WRONLY), name);
  } else if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
    // Renaming could replace a read-only file, but its owner has said not to.
    throw io::write_error(name, errno);
  }
  return std::make_unique<io::StagedFile>(std::move(destination), name, secrecy);
}

}  // namespace

std::unique_ptr<Output> compressed_as_named(std::unique_ptr<Output> file, const std::string& path,
                                            size_t threads) {
  const std::string_view ending = std::string_view(path).substr(std::min(path.rfind('.'), path.size()));
  if (equal_ignoring_case(ending, ".gz")) return io::make_gzip_writer(std::move(file));
  if (equal_ignoring_case(ending, ".zst")) return io::make_zstd_writer(std::move(file), threads);
  return file;
}

std::unique_ptr<Output> open_output(const std::string& path, Secrecy secrecy, size_t threads) {
  return compressed_as_named(open_uncompressed(path, secrecy), path, threads);
}

HeldOutput open_held_output(const std::string& path, size_t threads) {
  std::unique_ptr<Output> file = open_uncompressed(path, Secrecy::kOrdinary);
  std::string path_to_read;
  if (const auto* staged = dynamic_cast<const io::StagedFile*>(file.get())) {
    path_to_read = staged->staged_path();
  } else {
    auto delayed = std::make_unique<DelayedOutput>(std::move(file));
    path_to_read = delayed->held_path();
    file = std::move(delayed);
  }
  return {compressed_as_named(std::move(file), path, threads), path_to_read};
}

}  // namespace maskfile
