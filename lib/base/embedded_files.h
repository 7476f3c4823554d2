#pragma once

#include <span>
#include <string_view>

namespace maskfile {

// A data file that cmake/EmbedFiles.cmake has built into the program.
struct EmbeddedFile {
  std::string_view path;  // within its folder, as `de_DE/surnames.txt`
  std::string_view text;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

// Empty if there is no such file.
inline std::string_view embedded_text(EmbeddedFiles files, std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.text;
  }
  return {};
}

}  // namespace maskfile
