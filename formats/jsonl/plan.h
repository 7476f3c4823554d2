#pragma once

#include <string>
#include <vector>

#include "formats/jsonl/keys.h"
#include "json/mistakes.h"
#include "json/path.h"
#include "json/path_set.h"

namespace maskfile::jsonl {

struct Extraction {
  const ExtractSpec* spec = nullptr;
  std::string lead;  // what precedes its value in the metadata, such as `,"expires_at":`
};

struct LayoutPlan {
  json::PathSet paths;  // labelled with their TargetId
  std::vector<TargetId> totals;
  std::vector<Extraction> extractions;
  std::vector<json::Path> extracted_paths;  // one for each
};

// The paths of a spec, compiled once and shared by all workers. The spec must outlive it.
struct PathPlan {
  // A path that has a mistake is left out.
  PathPlan(const FileSpec& file_spec, Mistakes& mistakes);

  const FileSpec& spec;
  std::vector<LayoutPlan> layouts;
  std::vector<json::Path> targets;
  std::vector<json::Path> slots;  // empty for `$0`
};

}  // namespace maskfile::jsonl
