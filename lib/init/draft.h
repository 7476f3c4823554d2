#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "engine/job.h"

namespace maskfile::init {

struct DraftRequest {
  std::string path;
  std::string name;  // for messages
  std::string encoding;
  std::optional<std::string> field_list;  // a path
  Limits limits;
};

struct FormatDraft {
  std::string text;
  size_t masked = 0;  // fields
  size_t kept = 0;
  std::vector<std::string> warnings;
  // Why the file does not run even so, such as a record with a stray quote.
  std::optional<Error> flaw;
};

// Studies a file, drafts its format file, and tries that on it.
FormatDraft draft_format(const DraftRequest& request);

}  // namespace maskfile::init
