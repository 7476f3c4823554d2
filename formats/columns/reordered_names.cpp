#include "formats/columns/reordered_names.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

// One name may be chance, and so may a few among many.
bool are_enough(size_t found, const ColumnMap& map) {
  return found >= 2 && 2 * found >= map.names.size();
}

Problem reordered(const ColumnMap& map, size_t moved) {
  return {.cause = concat("the row holds the names of the \"columns\" in another order, with ",
                          in_quotes(map.names.label(moved)), " elsewhere"),
          .fix = "list the columns in the file's order, and declare the row with \"names_row\" or \"header\"",
          .fatal = true};
}

}  // namespace

std::optional<RecordId> first_body_record(const FileSpec& spec, const Chunk& chunk) {
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    if (record.state == RecordState::kFiller) continue;
    if (record.layout == kNoLayout || spec.layouts[record.layout].section == Section::kBody) return id;
  }
  return std::nullopt;
}

std::optional<Problem> find_reordered_names(std::span<const std::string> values,
                                            std::span<const ColumnMap> maps) {
  for (const ColumnMap& map : maps) {
    if (!map.masks) continue;
    std::vector<bool> is_found(map.names.size());
    size_t moved = SIZE_MAX;
    for (size_t i = 0; i < values.size(); ++i) {
      const std::vector<size_t> places =
          values[i].empty() ? std::vector<size_t>() : map.names.find_loosely(values[i]);
      if (places.empty()) continue;
      is_found[places.front()] = true;
      if (std::ranges::count(places, i) == 0) moved = std::min(moved, places.front());
    }
    const auto found = static_cast<size_t>(std::ranges::count(is_found, true));
    if (moved != SIZE_MAX && are_enough(found, map)) return reordered(map, moved);
  }
  return std::nullopt;
}

std::optional<Problem> find_reordered_names(std::string_view line, std::span<const ColumnMap> maps) {
  const std::string words = concat(' ', loose_name(line), ' ');
  for (const ColumnMap& map : maps) {
    if (!map.masks) continue;
    size_t found = 0;
    size_t moved = SIZE_MAX;
    for (size_t i = 0, from = 0; i < map.names.size(); ++i) {
      const std::string name = concat(' ', map.names.loose()[i], ' ');
      if (map.names.loose()[i].empty() || words.find(name) == words.npos) continue;
      ++found;
      if (const size_t at = words.find(name, from); at != words.npos) {
        from = at + name.size() - 1;
      } else {
        moved = std::min(moved, i);
      }
    }
    if (moved != SIZE_MAX && are_enough(found, map)) return reordered(map, moved);
  }
  return std::nullopt;
}

}  // namespace maskfile
