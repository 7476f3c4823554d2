#pragma once

#include <string>
#include <vector>

#include "api/format.h"
#include "json/matcher.h"

namespace maskfile::jsonl {

// Lists a record's scalars and empty containers, each with its path and target.
class PathLister {
 public:
  // The paths are stored in `texts`.
  PathLister(json::Tokens& tokens, json::Matcher& matcher, Arena& texts)
      : tokens_(tokens), matcher_(matcher), texts_(texts) {}

  void list(const json::PathSet& paths, json::TokenId root, std::vector<ListedField>& fields);

 private:
  void list_beneath(json::TokenId parent, std::vector<ListedField>& fields);

  json::Tokens& tokens_;
  json::Matcher& matcher_;
  Arena& texts_;
  json::TokenId root_ = 0;
  std::vector<json::Label> targets_;  // by token, from the root
  std::string name_;
  std::string label_;
};

}  // namespace maskfile::jsonl
