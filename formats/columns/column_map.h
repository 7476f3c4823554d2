#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/file_spec.h"
#include "formats/columns/column_names.h"
#include "json/mistakes.h"

// Resolves a layout's fields to positions, for the formats whose records are rows of columns.
namespace maskfile {

inline constexpr size_t kMaxFields = 100'000;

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
