#include "formats/delimited/merged_names.h"

#include <algorithm>

#include "formats/columns/joined_record.h"

namespace maskfile::delimited {
namespace {

// The field counts of up to `most` records, ending with the first that fits the names row.
std::optional<std::vector<size_t>> counts_ahead(const Format& format, const Table& table, Chunk& chunk,
                                                bool at_end, size_t most) {
  std::vector<size_t> counts;
  const bool has_all = look_ahead(format, table.setting, chunk, at_end, most, [&](const Record& next) {
    counts.push_back(next.cut_count + 1);
    return counts.back() != table.names_row.names().size();
  });
  return has_all ? std::optional(counts) : std::nullopt;
}

}  // namespace

std::optional<bool> next_record_fits_names(const Format& format, const Table& table, Chunk& chunk,
                                           bool at_end) {
  const std::optional<std::vector<size_t>> counts = counts_ahead(format, table, chunk, at_end, 1);
  if (!counts) return std::nullopt;
  return counts->empty() || counts->front() == table.names_row.names().size();
}

bool check_for_merged_record(const Format& format, const Table& table, Chunk& chunk, bool at_end) {
  constexpr size_t kRecordsHeard = 3;
  const std::vector<std::string>& names = table.names_row.names().all();
  // The last name and the first value have become one.
  const size_t real = (names.size() + 1) / 2;
  if (names.size() % 2 == 0 || real < 2) return true;
  const ColumnMap& map = table.maps[table.names_layout];
  const LayoutSpec& layout = table.setting.spec.layouts[table.names_layout];
  const auto is_late = [real](const ColumnMap::Step& step) { return step.position >= real; };
  if (!map.masks || !layout.keep_all || !layout.columns.empty() || std::ranges::any_of(map.steps, is_late))
    return true;

  const std::optional<std::vector<size_t>> counts = counts_ahead(format, table, chunk, at_end, kRecordsHeard);
  if (!counts) return false;
  const auto describe = [] {
    return Problem{
        "the names row seems to have lost its line end and taken in a record, which would pass unmasked",
        "mend the file; if these are all names, list them in \"columns\""};
  };
  const auto row = static_cast<RecordId>(chunk.records.size() - 1);
  const bool all_are_short = std::ranges::all_of(*counts, [real](size_t count) { return count == real; });
  if (all_are_short && counts->size() > 1 && !layout.ragged) {
    chunk.reject(row, describe());
  } else if (all_are_short && ((!counts->empty() && !layout.ragged) ||
                               std::ranges::any_of(std::span(names).subspan(real), is_surely_a_value))) {
    chunk.doubt(table.setting.spec, Doubt::kUnprovenTop, row, describe);
  }
  return true;
}

}  // namespace maskfile::delimited
