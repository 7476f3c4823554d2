#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "engine/job.h"

namespace maskfile::init {

struct SetRequest {
  std::string path;                   // of a folder or a dump
  std::optional<std::string> schema;  // a path
  std::string encoding;
  Limits limits;
};

struct SetDraft {
  Json format;
  size_t tables = 0;
  size_t references = 0;
  size_t masked = 0;  // fields
  size_t kept = 0;
  std::vector<std::string> warnings;
  // Why the set does not run even so.
  std::optional<Error> flaw;
};

// Each studies all the tables, drafts their set, and tries that on them.
SetDraft draft_folder(const SetRequest& request);
// `dump` has been opened from the request's path.
SetDraft draft_dump(const SetRequest& request, Input& dump);

}  // namespace maskfile::init
