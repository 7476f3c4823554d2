#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "api/chunk.h"
#include "api/masker.h"

namespace maskfile {

// A format's own note on how a value was written, such as in quotes or as a JSON number.
using Style = uint8_t;
// The span is the value's text and nothing else, so a result with no special byte can simply replace it.
inline constexpr Style kPlainStyle = 0;
// The span is not UTF-8: it is in another encoding, or a packed or binary number.
inline constexpr Style kConvertedStyle = UINT8_MAX;

// A span of the input that the output will not have as it is.
struct Cell {
  static constexpr TargetId kLiteral = UINT32_MAX;

  Span span;
  RecordId record = 0;
  TargetId target = 0;
  uint32_t index = 0;  // in the target's column, or among the literals
  Style style = kPlainStyle;
};

// One target's values in a chunk.
struct Column {
  std::vector<std::string_view> values;
  std::vector<CellId> cells;
  uint64_t nulls = 0;
  bool all_plain = true;
  bool seen = false;  // also true once it has a value or a null
};

// What a format finds to change in a chunk. Cells are added in the order of their bytes and never overlap.
// Texts must stay valid until the next chunk, with Buffer::kPadding readable bytes after them.
class Cells {
 public:
  explicit Cells(size_t targets) : columns_(targets) {}
  void clear();

  // A value to mask, or a total to rewrite: valid UTF-8, and empty only for a total.
  [[gnu::always_inline]] void add(RecordId record, TargetId target, Span span, std::string_view value,
                                  Style style) {
    Column& column = columns_[target];
    column.cells.push_back(count_++);
    // Member by member: a whole Cell would be built on the stack and stall the load that copies it.
    Cell& cell = cells_.emplace_back();
    cell.span = span;
    cell.record = record;
    cell.target = target;
    cell.index = static_cast<uint32_t>(column.values.size());
    cell.style = style;
    column.values.emplace_back(value.data(), value.size());
    if (style != kPlainStyle) column.all_plain = false;
  }
  // A masked field that was empty or null, and stays as it is.
  void add_null(TargetId target) { ++columns_[target].nulls; }
  // The target occurred, with nothing to mask or count: it was dropped, or its record is filtered.
  void note_seen(TargetId target) { columns_[target].seen = true; }
  // Replaces a span with a text that needs no rule; without one, drops it.
  void replace(RecordId record, Span span, std::string_view text = {}) {
    const auto index = static_cast<uint32_t>(literals_.size());
    literals_.push_back({count_++, text});
    cells_.push_back({span, record, Cell::kLiteral, index});
  }
  // Very many values of one target in a row, which Reader::gather_slice() gives later. `first` and `end` are
  // the reader's own.
  void add_run(RecordId record, TargetId target, Span span, uint32_t first, uint32_t end) {
    runs_.push_back({count_, target, first, end});
    replace(record, span);
  }
  // The record's line for --metadata, without a line end. Added in the order of the records.
  void add_metadata(RecordId record, std::string_view object) { metadata_.push_back({record, object}); }

  struct Literal {
    CellId cell;
    std::string_view text;
  };
  struct Run {
    CellId cell;  // a literal, until the run is masked
    TargetId target;
    uint32_t first;
    uint32_t end;
  };
  struct Metadata {
    RecordId record;
    std::string_view object;
  };

  const std::vector<Cell>& all() const { return cells_; }
  const Column& column(TargetId target) const { return columns_[target]; }
  const std::vector<Literal>& literals() const { return literals_; }
  const std::vector<Run>& runs() const { return runs_; }
  const std::vector<Metadata>& metadata() const { return metadata_; }

 private:
  std::vector<Cell> cells_;
  CellId count_ = 0;  // of cells_, whose size() takes a division
  std::vector<Column> columns_;
  std::vector<Literal> literals_;
  std::vector<Run> runs_;
  std::vector<Metadata> metadata_;
};

}  // namespace maskfile
