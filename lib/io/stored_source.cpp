#include "io/stored_source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/text.h"
#include "io/descriptor.h"
#include "io/file_state.h"

namespace maskfile::io {
namespace {

class FileSource final : public StoredSource {
 public:
  FileSource(const std::string& path, std::string name, Status status)
      : name_(std::move(name)),
        status_(status),
        file_(path == "-" ? Descriptor::copy_of(STDIN_FILENO) : Descriptor::open(path, O_RDONLY)) {
    struct stat facts = {};
    if (!file_.is_open() || fstat(file_.number(), &facts) != 0) fail(errno);
    if (S_ISDIR(facts.st_mode)) fail(EISDIR);
    if (S_ISREG(facts.st_mode)) {
      state_.emplace(file_, path);
      size_ = facts.st_size - std::clamp<off_t>(lseek(file_.number(), 0, SEEK_CUR), 0, facts.st_size);
#ifdef POSIX_FADV_SEQUENTIAL
      posix_fadvise(file_.number(), 0, 0, POSIX_FADV_SEQUENTIAL);
#endif
      return;
    }
    if (S_ISFIFO(facts.st_mode)) file_.enlarge_pipe();
    int ends[2];
    if (pipe(ends) != 0) fail(errno);
    const Descriptor reader(ends[0]);
    const Descriptor writer(ends[1]);
    wake_reader_ = Descriptor::copy_of(reader.number());
    wake_writer_ = Descriptor::copy_of(writer.number());
    if (!wake_reader_.is_open() || !wake_writer_.is_open()) fail(errno);
  }

  std::optional<uint64_t> size() const override {
    return size_;
  }

  void check_unchanged() const override {
    const std::string_view change = state_ ? state_->find_change(file_) : "";
    if (change.empty()) return;
    throw Error(status_, concat(name_, " changed during the run: it was ", change,
                                "; run again once its sender has finished"));
  }

 private:
  size_t fetch(char* into, size_t most) override {
    while (size_ || (wait(-1) && !is_cancelled())) {
      const ssize_t size = ::read(file_.number(), into, most);
      if (size >= 0) return size;
      if (errno != EINTR && errno != EAGAIN) fail(errno);
    }
    return 0;
  }

  bool wait(int milliseconds) override {
    if (size_) return true;
    pollfd events[] = {{file_.number(), POLLIN, 0}, {wake_reader_.number(), POLLIN, 0}};
    while (true) {
      const int count = poll(events, 2, milliseconds);
      if (count >= 0 || errno != EINTR) return count != 0;
    }
  }

  void wake() override {
    if (wake_writer_.is_open()) wake_writer_.write_all("!", name_);
  }

  [[noreturn]] void fail(int code) const {
    throw read_error(name_, code, status_);
  }

  std::string name_;
  Status status_;
  Descriptor file_;
  std::optional<uint64_t> size_;
  std::optional<FileState> state_;
  // The ends of a pipe on which cancel() wakes a stalled read.
  Descriptor wake_reader_;
  Descriptor wake_writer_;
};

class MemorySource final : public StoredSource {
 public:
  explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)) {}
  std::optional<uint64_t> size() const override { return bytes_.size(); }

 private:
  size_t fetch(char* into, size_t most) override { return bytes_.copy(into, most, bytes_read()); }

  std::string bytes_;
};

}  // namespace

size_t StoredSource::read(char* into, size_t most) {
  if (ended_ || most == 0) return 0;
  const size_t size = fetch(into, most);
  bytes_read_ += size;
  if (watcher_) watcher_({into, size});
  // A terminal would go on after its end of file.
  ended_ = size == 0;
  return size;
}

void StoredSource::cancel() {
  if (!cancelled_.exchange(true)) wake();
}

std::unique_ptr<StoredSource> open_stored(const std::string& path, const std::string& name, Status status) {
  return std::make_unique<FileSource>(path, name, status);
}

std::unique_ptr<StoredSource> store_bytes(std::string bytes) {
  return std::make_unique<MemorySource>(std::move(bytes));
}

}  // namespace maskfile::io
