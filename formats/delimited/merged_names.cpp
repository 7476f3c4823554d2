#include "formats/delimited/merged_names.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::delimited {
namespace {

// The field counts of up to `most` records, ending with the first that fits the names row.
std::optional<std::vector<size_t>> counts_ahead(const Format& format, const Table& table, Chunk& chunk,
                                                bool at_end, size_t most) {
  const size_t framed = chunk.records.size();
  std::vector<size_t> counts;
  bool needs_more = false;
  while (counts.size() < most && (counts.empty() || counts.back() != table.names_row.names().size())) {
    const size_t next = chunk.records.size();
    format.frame(chunk, {chunk.bytes.size(), at_end, false, 1});
    if (chunk.records.size() == next) {
      needs_more = !at_end && chunk.bytes.size() - chunk.framed_size() <= table.setting.max_record_size;
      break;
    }
    if (!format.is_filler(chunk, chunk.records.back())) counts.push_back(chunk.records.back().cut_count + 1);
  }
  chunk.unframe(framed);
  return needs_more ? std::nullopt : std::optional(counts);
}

// An email address, or a long number with nothing but punctuation in it.
bool is_surely_a_value(const std::string& name) {
  constexpr ptrdiff_t kDigitsOfDate = 8;
  return name.find('@') != name.npos ||
         (std::ranges::count_if(name, is_digit) > kDigitsOfDate && std::ranges::none_of(name, is_letter));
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
