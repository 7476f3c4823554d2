#pragma once

#include <optional>
#include <string>

#include "base/doubts.h"
#include "crypto/key.h"

namespace maskfile {

// Where a key may come from. The first that is set wins.
struct KeySources {
  std::optional<std::string> option_file;
  std::optional<std::string> variable;  // the value of MASKFILE_KEY
  std::optional<std::string> format_file;
};

// Nothing if no source is set. Throws an Error if the one that wins holds no sound key. A passphrase that
// looks like a mistake is raised in `doubts`, unless that is null.
std::optional<MasterKey> find_key(const KeySources& sources, Doubts* doubts = nullptr);

}  // namespace maskfile
