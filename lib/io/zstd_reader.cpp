#include <zstd.h>
#include <zstd_errors.h>

#include <new>

#include "base/error.h"
#include "base/text.h"
#include "io/decompress.h"

namespace maskfile::io {
namespace {

// A call to zstd that fails does not say what it had already written. So that the same text precedes an
// error however the input arrives, a call either drains a block or feeds one, never past the block's end.
class ZstdReader final : public Converter {
 public:
  explicit ZstdReader(std::string name) : name_(std::move(name)) {
    if (!stream_) throw std::bad_alloc();
  }

  void step(std::string_view& in, std::span<char>& out, bool at_end) override {
    if (draining_ && decompress({}, out).made != 0) return;
    if (!in.empty()) {
      constexpr size_t kNextBlockHeader = 3;
      const size_t size = wanted_ > kNextBlockHeader ? wanted_ - kNextBlockHeader : 1;
      in.remove_prefix(decompress(in.substr(0, size), out).taken);
    } else if (at_end && wanted_ != 0) {
      throw damaged_stream(name_, "zstd", kCutOff);
    }
  }

 private:
  struct Progress {
    size_t taken;
    size_t made;
  };

  Progress decompress(std::string_view in, std::span<char>& out) {
    ZSTD_inBuffer from = {in.data(), in.size(), 0};
    ZSTD_outBuffer to = {out.data(), out.size(), 0};
    wanted_ = ZSTD_decompressStream(stream_.get(), &to, &from);
    if (ZSTD_getErrorCode(wanted_) == ZSTD_error_frameParameter_windowTooLarge) {
      throw Error(Status::kIo, concat(name_,
                                      ": the zstd data needs a window of over 128 MiB; pipe it in with "
                                      "`zstd -dc --long=31`"));
    }
    if (ZSTD_isError(wanted_)) throw damaged_stream(name_, "zstd", ZSTD_getErrorName(wanted_));
    out = out.subspan(to.pos);
    draining_ = out.empty() && wanted_ != 0;
    return {from.pos, to.pos};
  }

  std::string name_;
  std::unique_ptr<ZSTD_DStream, size_t (*)(ZSTD_DStream*)> stream_{ZSTD_createDStream(), ZSTD_freeDStream};
  size_t wanted_ = 0;  // 0 between frames
  bool draining_ = false;
};

}  // namespace

std::unique_ptr<Converter> make_zstd_reader(const std::string& name) {
  return std::make_unique<ZstdReader>(name);
}

}  // namespace maskfile::io
