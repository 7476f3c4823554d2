// One gzip member (RFC 1952) from pieces that were deflated apart: a header, the pieces in order, an empty
// last block, and the checksum and size of all the text.
#include <isa-l/crc.h>

#include <optional>
#include <string>

#include "io/compress.h"
#include "io/deflater.h"

namespace maskfile::io {
namespace {

class GzipWriter final : public CompressedOutput {
 public:
  using CompressedOutput::CompressedOutput;

  // Short texts are gathered, since each piece is compressed on its own.
  void write(std::string_view bytes) override {
    constexpr size_t kWorthAPiece = 128 << 10;
    gathered_.append(bytes);
    if (gathered_.size() >= kWorthAPiece) flush();
  }

  void write_piece(const Piece& piece) override {
    if (piece.deflated.empty()) return write(piece.bytes);
    flush();
    append(piece);
  }

  void flush() override {
    if (gathered_.empty()) return;
    if (!deflater_) deflater_.emplace();
    append({gathered_.view(), deflater_->deflate(gathered_.view())});
    gathered_.clear();
  }

  Compression compression() const override { return Compression::kGzip; }

 private:
  void append(const Piece& piece) {
    // Deflate, with no name and no time, from Unix.
    constexpr std::string_view kHeader("\x1F\x8B\x08\0\0\0\0\0\0\x03", 10);
    if (file().stored_size() == 0) file().write(kHeader);
    file().write(piece.deflated);
    if (piece.bytes.empty()) return;
    checksum_ =
        crc32_gzip_refl(checksum_, reinterpret_cast<const uint8_t*>(piece.bytes.data()), piece.bytes.size());
    size_ += piece.bytes.size();
  }

  void end_stream() override {
    flush();
    std::string end("\x03\0", 2);  // the empty last block
    for (const uint32_t number : {checksum_, size_}) {
      for (int shift = 0; shift < 32; shift += 8) end += static_cast<char>(number >> shift);
    }
    append({{}, end});
  }

  Buffer gathered_;
  std::optional<Deflater> deflater_;
  uint32_t checksum_ = 0;
  uint32_t size_ = 0;  // modulo 2^32, as the trailer has it
};

}  // namespace

std::unique_ptr<Output> make_gzip_writer(std::unique_ptr<Output> file) {
  return std::make_unique<GzipWriter>(std::move(file));
}

}  // namespace maskfile::io
