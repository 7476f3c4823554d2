#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "api/file_spec.h"
#include "formats/columns/column_map.h"
#include "formats/delimited/fields.h"

namespace maskfile::delimited {

// Does finding the name show that a row holds names? Not if it is a wildcard such as `*`, which any value
// fits.
bool is_telling(std::string_view name);

bool expects_names_row(const FileSpec& spec);

// The names by which the names row is known.
std::vector<std::string> required_names(const FileSpec& spec);

// Those that it may have: optional ones, and wildcards.
std::vector<std::string> possible_names(const FileSpec& spec);

// The file's names row, kept to know it again: files that were joined end to end repeat it.
class NamesRow {
 public:
  // kReordered: the named fields stand elsewhere, whatever else has changed.
  enum class Likeness { kNone, kRepeat, kReordered };

  NamesRow() = default;
  NamesRow(const Dialect& dialect, std::vector<std::string> names, const std::vector<std::string>& required);

  const ColumnNames& names() const { return names_; }
  void distrust() { names_ = ColumnNames(names_.all(), 0); }
  // False for nearly every data record, from its first byte.
  bool may_start_with(char byte) const { return first_bytes_[static_cast<unsigned char>(byte)]; }
  Likeness compare(const Dialect& dialect, const Row& row, Arena& arena) const;

 private:
  std::optional<size_t> place_of(std::string_view loose) const;

  ColumnNames names_;
  std::vector<std::string> sorted_;  // without repeats
  std::vector<bool> needed_;         // by place in sorted_: a row must have these to be a names row
  size_t needed_count_ = 0;
  std::array<bool, 256> first_bytes_{};
  uint64_t sizes_ = 0;  // bit n: a name has n bytes, modulo 64
};

}  // namespace maskfile::delimited
