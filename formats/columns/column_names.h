#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/file_spec.h"

// The one way to match a column's name, and to show it in a message.
namespace maskfile {

// What a name is compared by when it has no exact match: no case, no surrounding spaces.
std::string loose_name(std::string_view name);

inline bool has_star(const FieldRef& field) {
  return field.kind == FieldRef::Kind::kName && field.name.find('*') != std::string::npos;
}

// Does a name, in which `*` is a wildcard, take a column that bears the name `column`?
bool name_matches(std::string_view name, std::string_view column);

class ColumnNames {
 public:
  ColumnNames() = default;
  // `proofs` is how many of the format's names a row from the file was found to hold.
  explicit ColumnNames(std::vector<std::string> names, size_t proofs = SIZE_MAX);
  explicit ColumnNames(const std::vector<ColumnSpec>& columns);

  const std::vector<std::string>& all() const { return names_; }
  const std::vector<std::string>& loose() const { return loose_; }
  size_t size() const { return names_.size(); }
  // The columns that bear the name exactly, or else loosely.
  std::vector<size_t> find(std::string_view name) const;
  std::vector<size_t> find_loosely(std::string_view name) const;
  // The same, with `*` as a wildcard.
  std::vector<size_t> match(std::string_view pattern) const;
  // As `mask` and `keep` mean a name: `*` is a wildcard unless a column really bears the name.
  std::vector<size_t> select(std::string_view name) const;
  // The column's name, or `$3`.
  std::string label(size_t position) const;
  // The same for a message, so with no name that may really be a value.
  std::string safe_label(size_t position) const;

 private:
  std::vector<std::string> names_;
  std::vector<std::string> loose_;
  size_t proofs_ = SIZE_MAX;
  std::unordered_map<std::string, std::vector<size_t>> by_loose_name_;
};

}  // namespace maskfile
