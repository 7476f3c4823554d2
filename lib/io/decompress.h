#pragma once

#include <memory>
#include <string>

#include "base/error.h"
#include "base/text.h"
#include "io/source.h"

namespace maskfile::io {

// Both read any number of members or frames. `name` is for errors.
std::unique_ptr<Converter> make_gzip_reader(const std::string& name);
std::unique_ptr<Converter> make_zstd_reader(const std::string& name);

inline constexpr std::string_view kCutOff = "it is cut off before its end";

inline Error damaged_stream(const std::string& name, std::string_view kind, std::string_view cause) {
  return {Status::kIo,
          concat(name, ": the ", kind, " data is damaged (", cause, "); transfer the file again, as binary")};
}

}  // namespace maskfile::io
