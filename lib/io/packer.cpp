#include <optional>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"
#include "io/deflater.h"
#include "io/encoder.h"
#include "io/output.h"

namespace maskfile {
namespace {

class TextPacker final : public Packer {
 public:
  TextPacker(const Encoding* encoding, Compression compression) {
    if (const auto* charset = dynamic_cast<const io::Charset*>(encoding)) {
      encoder_.emplace(*charset);
      encoding_name_ = charset->name();
    }
    if (compression == Compression::kGzip) deflater_.emplace();
  }

  Piece pack(std::string_view text) override {
    if (encoder_ && !text.empty()) text = encode(*encoder_, text);
    return {text, deflater_ ? deflater_->deflate(text) : std::string_view()};
  }

 private:
  std::string_view encode(io::Encoder& encoder, std::string_view text) {
    encoded_.clear();
    if (!encoder.append(text, encoded_)) {
      throw Error(Status::kData, concat("a result has a character that ", encoding_name_,
                                        " cannot hold; change its rule, or convert the file to UTF-8 first"));
    }
    encoder.finish(encoded_);
    return encoded_.view();
  }

  std::optional<io::Encoder> encoder_;
  std::string_view encoding_name_;
  Buffer encoded_;
  std::optional<io::Deflater> deflater_;
};

}  // namespace

std::unique_ptr<Packer> make_packer(const Encoding* encoding, Compression compression) {
  return std::make_unique<TextPacker>(encoding, compression);
}

}  // namespace maskfile
