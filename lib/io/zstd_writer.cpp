// One zstd frame. A frame's blocks depend on those before them, so workers cannot compress their pieces
// apart; the library's own threads do it, and give the same bytes however many they are.
#include <zstd.h>

#include <new>

#include "base/buffer.h"
#include "io/compress.h"

namespace maskfile::io {
namespace {

class ZstdWriter final : public CompressedOutput {
 public:
  ZstdWriter(std::unique_ptr<Output> file, size_t threads)
      : CompressedOutput(std::move(file)), threads_(static_cast<int>(threads)) {
    if (!context_) throw std::bad_alloc();
    set(ZSTD_c_checksumFlag, 1);
    // Masked values are noise, so higher levels gain only a few percent.
    set(ZSTD_c_compressionLevel, 1);
    compressed_.extend(ZSTD_CStreamOutSize());
  }

  // The start is held back, so that a small file starts no threads.
  void write(std::string_view bytes) override {
    if (has_started_) return compress(bytes, ZSTD_e_continue);
    start_.append(bytes);
    if (start_.size() <= kJobSize) return;
    // A library that was built without threads refuses these, and works in the caller's.
    set(ZSTD_c_nbWorkers, threads_);
    set(ZSTD_c_jobSize, kJobSize);
    set(ZSTD_c_overlapLog, 1);
    compress_start(ZSTD_e_continue);
  }

  void flush() override { compress_start(ZSTD_e_flush); }
  Compression compression() const override { return Compression::kZstd; }

 private:
  static constexpr int kJobSize = 1 << 20;

  void set(ZSTD_cParameter parameter, int value) { ZSTD_CCtx_setParameter(context_.get(), parameter, value); }
  void end_stream() override { compress_start(ZSTD_e_end); }

  void compress_start(ZSTD_EndDirective directive) {
    has_started_ = true;
    compress(start_.view(), directive);
    start_.clear();
  }

  void compress(std::string_view bytes, ZSTD_EndDirective directive) {
    ZSTD_inBuffer from = {bytes.data(), bytes.size(), 0};
    size_t held_back = 0;
    do {
      ZSTD_outBuffer to = {compressed_.data(), compressed_.size(), 0};
      held_back = ZSTD_compressStream2(context_.get(), &to, &from, directive);
      // With valid parameters, only memory or threads can run out.
      if (ZSTD_isError(held_back)) throw std::bad_alloc();
      file().write(compressed_.view(0, to.pos));
    } while (directive == ZSTD_e_continue ? from.pos != from.size : held_back != 0);
  }

  std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  int threads_;
  Buffer start_;
  Buffer compressed_;
  bool has_started_ = false;
};

}  // namespace

std::unique_ptr<Output> make_zstd_writer(std::unique_ptr<Output> file, size_t threads) {
  return std::make_unique<ZstdWriter>(std::move(file), threads);
}

}  // namespace maskfile::io
