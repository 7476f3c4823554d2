#pragma once

#include <map>
#include <memory>
#include <string>

#include "sets/parts.h"
#include "sets/rows/key_digests.h"

namespace maskfile::sets {

struct SubsetRequest {
  TableId table = 0;
  uint64_t millionths = 0;
};

// Reads `customers:10%`. Throws a usage error.
SubsetRequest parse_subset(const DataSet& set, const std::string& text);

// Knows which rows of a set stay.
class Subset {
 public:
  // Reads the tables whose keys it needs. The set must outlive it.
  Subset(const SetInput& input, SubsetRequest request);

  // For Job::make_selector. Empty for a table that stays whole.
  SelectorMaker selector_for(TableId table) const;

 private:
  using KeyName = std::pair<TableId, FieldList>;
  class RowTest;
  class Pass;

  bool leads_to(TableId from, TableId to) const { return leads_to_[from][to]; }
  bool is_thinned(TableId table) const { return table == request_.table || leads_to(table, request_.table); }
  bool is_in_cycle(TableId table) const { return leads_to(table, table); }

  const DataSet& set_;
  SubsetRequest request_;
  std::vector<std::vector<bool>> leads_to_;  // by one or more references
  std::map<KeyName, KeySet> kept_;
};

}  // namespace maskfile::sets
