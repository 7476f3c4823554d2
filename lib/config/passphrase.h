#pragma once

#include <string_view>

namespace maskfile {

// Any text of 16 bytes or more works as a passphrase, so a damaged key or a key file's path would mask
// without complaint, under a key that is easy to guess or that joins with nothing. Returns what the text
// looks like, in words that hold none of it; empty for a sound key or a plausible passphrase.
std::string_view passphrase_mistake(std::string_view text);

}  // namespace maskfile
