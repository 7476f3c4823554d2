#include "io/input.h"

#include "base/text.h"
#include "io/charset.h"
#include "io/choose_encoding.h"
#include "io/containers.h"
#include "io/decoder.h"
#include "io/stored_source.h"
#include "io/untranscoded.h"

namespace maskfile {
namespace {

class ChainedInput final : public Input {
 public:
  ChainedInput(std::unique_ptr<io::StoredSource> stored, const StatedEncoding& stated,
               const std::string& name)
      : stored_(*stored) {
    auto [start, was_compressed] = io::unwrap(std::move(stored), name);
    if (was_compressed) decompressed_ = start.get();
    encoding_ = stated.transcodes ? io::choose_encoding(*start, stated.name, name)
                                  : io::untranscoded_encoding(stated.name);
    text_ = std::move(start);
    if (const auto* charset = dynamic_cast<const io::Charset*>(encoding_.get())) {
      text_ = io::convert(std::move(text_), io::make_decoder(*charset, name));
    }
  }

  size_t read(char* into, size_t most) override {
    try {
      if (stored_.is_cancelled()) return 0;
      if (const size_t size = text_->read(into, most); size != 0) return size;
      check_unchanged();
    } catch (const Error&) {
      check_unchanged();
      // To a decompressor, cancelling looks like a file that was cut off.
      if (!stored_.is_cancelled()) throw;
    }
    return 0;
  }

  void check_unchanged() const override { stored_.check_unchanged(); }

  void check_integrity() override {
    check_unchanged();
    if (decompressed_ == nullptr || !stored_.size()) return;
    constexpr uint64_t kMostChecked = 256 << 20;
    std::string block(256 << 10, '\0');
    while (decompressed_->position() < kMostChecked && decompressed_->read(block.data(), block.size()) != 0)
      continue;
  }

  bool ready(int milliseconds) override { return stored_.size() || text_->ready(milliseconds); }
  const Encoding& encoding() const override { return *encoding_; }
  void cancel() override { stored_.cancel(); }
  uint64_t stored_bytes_read() const override { return stored_.bytes_read(); }
  std::optional<uint64_t> stored_size() const override { return stored_.size(); }

 private:
  // text_ owns these two.
  io::StoredSource& stored_;
  io::Lookahead* decompressed_ = nullptr;
  std::unique_ptr<Encoding> encoding_;
  std::unique_ptr<io::Source> text_;
};

}  // namespace

std::unique_ptr<Input> open_input(const std::string& path, const StatedEncoding& encoding,
                                  const StoredBytesWatcher& watcher) {
  const std::string name = path == "-" ? "standard input" : printable(path);
  std::unique_ptr<io::StoredSource> stored = io::open_stored(path, name, Status::kIo);
  stored->watch(watcher);
  return std::make_unique<ChainedInput>(std::move(stored), encoding, name);
}

std::unique_ptr<Input> open_bytes(std::string bytes, const StatedEncoding& encoding) {
  return std::make_unique<ChainedInput>(io::store_bytes(std::move(bytes)), encoding, "the input");
}

bool is_known_encoding(const std::string& name) {
  return io::Iconv::knows(name);
}

}  // namespace maskfile
