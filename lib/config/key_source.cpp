#include "config/key_source.h"

#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "config/passphrase.h"
#include "io/files.h"

namespace maskfile {

std::optional<MasterKey> find_key(const KeySources& sources, Doubts* doubts) {
  const auto from_text = [doubts](std::string_view text, const std::string& origin) {
    const MasterKey key = MasterKey::from_text(text, origin);
    if (const std::string_view mistake = passphrase_mistake(text); doubts != nullptr && !mistake.empty()) {
      doubts->raise(
          Doubt::kMistakenKey, Status::kUsage,
          concat("the key in ", printable(origin), " is taken as a passphrase, but looks like ", mistake,
                 "; mend it, or if it is meant, pin it: set \"key_id\" to what `maskfile key-id` prints"));
    }
    return key;
  };
  const auto from_file = [&from_text](const std::string& path) {
    constexpr size_t kLargestKeyFile = 64 << 10;
    // Any other message would put the key in a log.
    if (path.size() == 64 && path.find_first_not_of("0123456789abcdefABCDEF") == path.npos &&
        access(path.c_str(), F_OK) != 0) {
      throw Error(Status::kUsage,
                  "a key was given where its file's name belongs; pass the key itself in MASKFILE_KEY");
    }
    return from_text(read_small_file(path, "key file", kLargestKeyFile), path);
  };
  if (sources.option_file) return from_file(*sources.option_file);
  if (sources.variable) return from_text(*sources.variable, "MASKFILE_KEY");
  if (sources.format_file) return from_file(*sources.format_file);
  return std::nullopt;
}

}  // namespace maskfile
