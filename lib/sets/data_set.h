#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/plan.h"

// A data set is several tables under one key. Each table is an ordinary Plan, and each of its parts, a file
// or a dump's COPY block, is an ordinary job.
namespace maskfile::sets {

using TableId = size_t;
// Places in Table::watched.
using FieldList = std::vector<size_t>;

struct Table {
  std::string name;
  std::vector<std::string> files;    // patterns; in a dump, of the names of COPY blocks
  std::vector<std::string> watched;  // the fields that take part in keys and references
  FieldList key;
  Plan plan;

  // Such as `orders.seller` or `lines.(year, n)`.
  std::string describe(const FieldList& fields) const;
};

// Fields whose values stand in a row of another table, or of the same one.
struct Reference {
  TableId child = 0;
  FieldList fields;
  TableId parent = 0;
  FieldList parent_fields;
};

// Nothing changes it once it is loaded.
struct DataSet {
  bool is_dump = false;
  bool states_encoding = false;
  std::vector<Table> tables;  // at least one
  std::vector<Reference> references;
  std::vector<std::string> copy;  // patterns
  std::vector<std::string> skip;
  Key subset_key{};

  std::optional<TableId> find(std::string_view name) const;
  // Throws a usage error that names `option` if there is none.
  TableId require(std::string_view name, std::string_view option) const;
  // Any plan, for what all of them share: the key, the encoding of a dump and the format file.
  const Plan& shared() const { return tables.front().plan; }
  bool is_referred_to(TableId table) const;
};

// Does an entry of `mask` or `keep`, which may hold a wildcard, take this field?
bool names_field(std::string_view entry, std::string_view field);

// What becomes of a file or a COPY block.
struct Placement {
  enum class Fate : uint8_t { kMasked, kCopied, kSkipped };
  Fate fate = Fate::kMasked;
  TableId table = 0;  // if it is masked
};

// `name` is a path within the set's folder, or a block's table. Throws an Error that starts with `place` if
// nothing covers it, or two tables do.
Placement place_part(const DataSet& set, const std::string& name, const std::string& place);

}  // namespace maskfile::sets
