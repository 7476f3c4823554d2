#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/file_spec.h"
#include "json/mistakes.h"
#include "values/stored_number.h"

namespace maskfile::mainframe {

// A column that is no group. It stands once here, however often it occurs in a record.
struct Field {
  std::string name;
  size_t width = 0;
  size_t offset = 0;  // of its first occurrence, with every table at its longest
  bool right_aligned = false;
  bool repeats = false;       // it, or a group around it, has `occurs`
  bool counts_items = false;  // a `depending_on` names it
  std::optional<NumberStorage> number;
};

// One occurrence of a field in a record.
struct Placement {
  uint32_t field = 0;
  uint32_t offset = 0;
  uint32_t width = 0;
};

// A layout's `columns`, with their tables: which bytes of a record belong to which field.
class RecordShape {
 public:
  // Of plain text columns.
  explicit RecordShape(const std::vector<ColumnSpec>& columns);
  // `columns` has the keys and types that the format declares.
  RecordShape(const Json& columns, Mistakes& mistakes);

  const std::vector<Field>& fields() const { return fields_; }
  // With every table at its longest.
  const std::vector<Placement>& fullest() const { return fullest_; }
  size_t width() const { return fullest_.empty() ? 0 : fullest_.back().offset + fullest_.back().width; }
  // Do the placements differ from record to record?
  bool varies() const { return steady_width_ != kNone; }
  // How many bytes, from the first, are laid out as in fullest() in every record.
  size_t steady_width() const { return steady_width_; }

  // One for each field, as wide as all its occurrences together.
  std::vector<ColumnSpec> columns() const;
  // Forgets the fields that are missing from `left`, which is what remains of columns().
  void keep_only(const std::vector<ColumnSpec>& left);

  // The placements in one record, in order. If a count is not a number from 0 to its table's size, they end
  // before that table, and the count's field is returned.
  std::optional<size_t> place(std::string_view record, bool is_ebcdic,
                              std::vector<Placement>& placements) const;

 private:
  static constexpr size_t kNone = SIZE_MAX;

  // A field or a group.
  struct Part {
    size_t field = kNone;
    size_t occurs = 1;
    size_t counter = kNone;  // the field that says how many occur
    std::vector<Part> parts;
  };
  class Reading;
  class Placing;

  void place_fullest();
  static void renumber(Part& part, const std::vector<size_t>& numbers);

  std::vector<Field> fields_;
  Part root_;
  std::vector<Placement> fullest_;
  size_t steady_width_ = kNone;
};

}  // namespace maskfile::mainframe
