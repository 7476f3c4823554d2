#include "rules/locale_folder.h"

#include <sys/stat.h>

#include <cerrno>

#include "base/error.h"
#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "io/files.h"

namespace maskfile {
namespace {

constexpr size_t kLargestLocaleFile = size_t{64} << 20;

[[noreturn]] void refuse_unknown_locale(const std::string& name) {
  std::vector<std::string> names;
  names.reserve(builtin_locales().size());
  for (const auto& locale : builtin_locales()) names.push_back(locale->name());
  throw Error(Status::kUsage, concat("unknown locale ", in_quotes(name),
                                     "; name a folder of lists, or one of ", join(names, ", ")));
}

std::string read_locale_file(const std::string& path) {
  std::string text = read_small_file(path, "locale's file", kLargestLocaleFile);
  if (text.starts_with(utf8::kBom)) text.erase(0, utf8::kBom.size());
  if (!utf8::is_valid(text) || text.find('\0') != text.npos) {
    throw Error(Status::kUsage,
                concat("the locale's file ", in_quotes(path), " is not UTF-8; save it as that"));
  }
  Arena arena;
  return std::string(unicode::nfc(text, arena));
}

}  // namespace

std::shared_ptr<const Locale> open_locale(const std::string& name, const std::string& folder,
                                          std::vector<std::string>* files_read) {
  if (std::shared_ptr<const Locale> builtin = find_builtin_locale(name)) return builtin;
  const std::string root = folder.empty() || name.starts_with('/') ? name : concat(folder, '/', name);
  struct stat status {};
  if (name.empty() || stat(root.c_str(), &status) != 0 || !S_ISDIR(status.st_mode))
    refuse_unknown_locale(name);
  return std::make_shared<const Locale>(
      name, [root, files_read](std::string_view file) -> std::optional<std::string> {
        const std::string path = concat(root, '/', file);
        if (struct stat found{}; lstat(path.c_str(), &found) != 0 && errno == ENOENT) return std::nullopt;
        if (files_read != nullptr) files_read->push_back(path);
        return read_locale_file(path);
      });
}

}  // namespace maskfile
