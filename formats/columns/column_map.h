#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/file_spec.h"
#include "json/mistakes.h"

// Resolves a layout's fields to positions, for the formats whose records are rows of columns.
namespace maskfile {

inline constexpr size_t kMaxFields = 100'000;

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

struct ColumnMap {
  struct Step {
    uint32_t position = 0;
    TargetId target = 0;
    Target::Action action = Target::Action::kMask;
    bool rest = false;  // reaches to the end of the record
  };

  ColumnNames names;
  std::vector<Step> steps;          // by position
  size_t count = 0;                 // fields that a record has; 0 if nothing says
  size_t listed = SIZE_MAX;         // the first position that is neither kept nor a target
  size_t leading_drops = 0;         // columns dropped before the first that stays
  size_t lone_position = SIZE_MAX;  // of the only column that the drops leave, if they leave just one
  bool ragged = false;              // records may be short
  bool may_be_long = false;
  bool masks = false;  // hides something, by masking or dropping

  TargetId target_at(size_t position) const;
  bool is_kept(size_t position) const { return target_at(position) == kNoTarget; }
};

// `counted` says that the names are the layout's own columns, rather than borrowed from the body's names row.
// A mistake's place is its JSON path in the format file.
ColumnMap map_columns(const FileSpec& spec, LayoutId layout, ColumnNames names, bool counted,
                      Mistakes& mistakes);

// Where a slot's value stands.
struct SlotPlace {
  FieldRef::Kind kind = FieldRef::Kind::kPosition;  // never kName
  uint32_t position = UINT32_MAX;                   // the file has no such column
};

SlotPlace place_slot(const SlotSpec& slot, const ColumnMap& map, Mistakes& mistakes);

}  // namespace maskfile
