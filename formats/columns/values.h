#pragma once

#include <span>
#include <string>
#include <string_view>

#include "api/file_spec.h"
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/utf8.h"

namespace maskfile {

inline constexpr Fault kResultNotInEncoding{
    "the result has a character that the file's encoding cannot hold",
    "use a list or text without such characters, add \"on_invalid\", or convert the file to UTF-8"};
inline constexpr Fault kTooWideForColumn{
    "the result is too wide for its column, and cutting it would spoil it",
    "use a rule with shorter results, add \"on_invalid\", or widen the column"};
inline constexpr Fault kLineEndInResult{"the result holds a line end",
                                        "use a rule whose results fit on a line"};

// What the formats share of reading a value and writing a result: nulls, and bytes that are not UTF-8.
class ValueCodec {
 public:
  ValueCodec(const FileSpec& spec, const Encoding& encoding) : nulls_(spec.nulls), encoding_(encoding) {}

  bool is_null(std::string_view value) const {
    return value.empty() || (!nulls_.empty() && is_listed(value));
  }

  // `bytes` as valid UTF-8: themselves if they are, else read as Windows-1252.
  static std::string_view decode(std::string_view bytes, Arena& arena) {
    return utf8::is_ascii(bytes) || utf8::is_valid(bytes) ? bytes : utf8::from_windows1252(bytes, arena);
  }

  // Like decode(), and with one spelling for a character that the file's encoding has two of.
  std::string_view read(std::string_view bytes, Arena& arena) const {
    return utf8::is_ascii(bytes) ? bytes : read_wide(bytes, arena);
  }

  // Would read() return every part of these bytes unchanged?
  bool reads_as_is(std::string_view bytes) const;

  // Appends `result` in the encoding of `original`, the bytes that it replaces; if those are ASCII, in that
  // of the `record` around them. Returns a fault if the encoding cannot hold it.
  const Fault* encode(std::string_view result, std::string_view original, std::string_view record,
                      Buffer& out) const;

 private:
  bool is_listed(std::string_view value) const;
  std::string_view read_wide(std::string_view bytes, Arena& arena) const;

  std::span<const std::string> nulls_;
  const Encoding& encoding_;
};

}  // namespace maskfile
