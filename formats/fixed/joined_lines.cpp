#include "formats/fixed/joined_lines.h"

#include <algorithm>

#include "formats/columns/joined_record.h"

namespace maskfile::fixed {
namespace {

// Is the line longer than its own columns by just one record that is masked, or else does its end pass
// `is_like`, which is given a layout and the values that the end would have in it?
bool ends_in_record(const Grid& grid, std::string_view line, LayoutId own, const auto& is_like) {
  const Ruler ruler(grid.setting);
  const size_t length = ruler.fit(line, SIZE_MAX).units;
  const size_t own_width = grid.edges[own].back();
  for (size_t layout = 0; layout < grid.maps.size() && length > own_width; ++layout) {
    const std::vector<size_t>& edges = grid.edges[layout];
    if (!grid.maps[layout].masks || length <= edges.back()) continue;
    const std::vector<std::string> tail = ruler.cut_tail(line, edges);
    const bool is_padding = std::ranges::all_of(tail, &std::string::empty);
    if (!is_padding && (length == own_width + edges.back() || is_like(layout, tail))) return true;
  }
  return false;
}

}  // namespace

bool check_for_joined_header(const Format& format, const Grid& grid, Chunk& chunk, bool at_end) {
  const FileSpec& spec = grid.setting.spec;
  const std::optional<RecordId> id = header_to_check(spec, grid.maps, chunk);
  if (!id || grid.settings.record_length != 0) return true;
  const Ruler ruler(grid.setting);
  bool has_all = true;
  const auto is_like_next = [&](size_t layout, std::span<const std::string> tail) {
    bool is_like = false;
    has_all =
        has_all &&
        look_ahead(format, grid.setting, chunk, at_end, records_to_compare(spec), [&](const Record& next) {
          is_like = is_like_record(tail, ruler.cut(chunk.text(next), grid.edges[layout]), false);
          return !is_like;
        });
    return is_like;
  };
  const bool is_joined =
      ends_in_record(grid, chunk.text(chunk.records[*id]), chunk.records[*id].layout, is_like_next);
  if (has_all && is_joined)
    chunk.doubt(spec, Doubt::kUnprovenTop, *id, [] { return record_joined_to("header"); });
  return has_all;
}

void check_for_joined_trailers(const Grid& grid, Chunk& chunk) {
  const FileSpec& spec = grid.setting.spec;
  if (spec.layouts.back().section != Section::kTrailer) return;
  const Ruler ruler(grid.setting);
  grid.first_records.take(
      chunk, [&](const Record& record) { return ruler.cut(chunk.text(record), grid.edges[record.layout]); });
  for (const RecordId id : trailers_to_check(spec, grid.maps, chunk)) {
    const std::string_view line = chunk.text(chunk.records[id]);
    const auto is_like_first = [&](size_t layout, std::span<const std::string> tail) {
      const std::span<const std::string> first = grid.first_records.of(layout);
      const size_t words = count_shared_words(tail, first);
      // Most files pad the trailer to the width of their widest records.
      const bool is_twice_as_wide = ruler.fit(line, SIZE_MAX).units == 2 * grid.edges[layout].back() &&
                                    std::ranges::all_of(grid.edges, [&](const auto& of) {
                                      return of.back() <= grid.edges[layout].back();
                                    });
      return (is_twice_as_wide && words != 0) || (words >= 2 && is_like_record(tail, first, false)) ||
             std::ranges::any_of(grid.maps[layout].steps, [&](const ColumnMap::Step& step) {
               return step.position < tail.size() && personal_identifier_kind(tail[step.position]);
             });
    };
    if (ends_in_record(grid, line, chunk.records[id].layout, is_like_first))
      chunk.doubt(spec, Doubt::kSwallowedRecord, id, [] { return record_joined_to("trailer"); });
  }
}

}  // namespace maskfile::fixed
