#pragma once

#include <optional>
#include <vector>

#include "api/format.h"
#include "formats/columns/column_map.h"
#include "formats/columns/line_keys.h"
#include "formats/mainframe/record_shape.h"

namespace maskfile::mainframe {

// How a file divides into records: by descriptors, by their length, or else by line ends.
struct Division {
  bool has_descriptors = false;
  size_t record_length = 0;
  LineSettings lines;

  bool has_line_ends() const { return !has_descriptors && record_length == 0; }
};

// A layout, with what happens to each of its fields.
struct BoundLayout {
  struct Treatment {
    TargetId target = kNoTarget;
    Target::Action action = Target::Action::kMask;
    bool takes_rest = false;  // as `$3..` does
    size_t fewest_digits = 0;
    bool zero_is_null = false;
  };

  RecordShape shape;
  std::vector<Treatment> treatments;  // by field
  bool has_drops = false;
};

// What the format file says of a file of mainframe records. Workers share it and never change it.
struct Layouts {
  Layouts(const FileSpec& file, Division how, Mistakes& mistakes);

  const FileSpec& spec;
  Division division;
  std::vector<BoundLayout> bound;  // these two by layout
  std::vector<ColumnMap> maps;
  std::vector<SlotPlace> slots;
  // The bytes of a record that are packed or binary in some layout, as sorted spans that do not touch.
  std::vector<Span> binary_spans;
};

// Null unless the layout's columns have pictures or tables.
const RecordShape* declared_shape(const LayoutSpec& layout);

}  // namespace maskfile::mainframe
