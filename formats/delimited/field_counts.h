#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "api/chunk.h"
#include "formats/columns/column_map.h"

// A layout with neither `columns` nor a names row does not say how many fields a record has. So a record with
// another delimiter, or a comma too many, would pass with its values outside the masked positions. Unless the
// layout is `ragged`, each record is therefore held to the masked positions and to the layout's first record.
namespace maskfile::delimited {

// What the chunks so far have shown of one layout.
struct FirstCount {
  uint32_t fields = 0;  // 0 until a record was seen
  uint64_t agreeing = 0;
  uint64_t differing = 0;
};

// After the last chunk.
std::optional<Problem> find_outvoted_first(const FileSpec& spec, const std::vector<FirstCount>& firsts);

class FieldCounts {
 public:
  FieldCounts(const FileSpec& spec, const std::vector<ColumnMap>& maps);

  // After routing, on any thread.
  void check(Chunk& chunk);
  // In the chunk's turn. `firsts` is by layout, and passes from chunk to chunk.
  void check_in_order(Chunk& chunk, std::vector<FirstCount>& firsts);

 private:
  // Records of one layout and one count, with nothing between them.
  struct Run {
    RecordId begin;
    RecordId end;
    uint32_t fields;
    LayoutId layout;
  };
  static constexpr uint32_t kUnchecked = 0;

  const FileSpec& spec_;
  std::vector<uint32_t> fewest_;  // by layout: the fields that its masked positions need, or kUnchecked
  bool checks_any_ = false;
  std::vector<Run> runs_;
};

}  // namespace maskfile::delimited
