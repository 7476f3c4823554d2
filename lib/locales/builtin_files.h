#pragma once

#include <span>
#include <string_view>

namespace maskfile {

struct BuiltinLocaleFile {
  std::string_view path;  // within lib/locales/lists, as `de_DE/surnames.txt`
  std::string_view text;
};

// In the order of their paths.
std::span<const BuiltinLocaleFile> builtin_locale_files();

}  // namespace maskfile
