#include "formats/delimited/lone_records.h"

#include <algorithm>

#include "base/text.h"
#include "formats/columns/joined_record.h"
#include "formats/delimited/joined_lines.h"

namespace maskfile::delimited {
namespace {

// Has a delimiter too many or too few moved an identifier from a masked position into the kept one beside it?
bool has_displaced_identifier(std::span<const std::string> values, const ColumnMap& map) {
  const auto is_displaced = [&](size_t at, const std::string& masked) {
    if (at >= values.size() || !map.is_kept(at)) return false;
    const std::optional<FindKind> kind = personal_identifier_kind(values[at]);
    // A firm's email address or IBAN may well be kept on purpose.
    return kind && kind != personal_identifier_kind(masked) &&
           (masked.empty() || kind == FindKind::kSsn || kind == FindKind::kCard);
  };
  return std::ranges::any_of(map.steps, [&](const ColumnMap::Step& step) {
    return step.position < values.size() && (is_displaced(size_t{step.position} + 1, values[step.position]) ||
                                             is_displaced(size_t{step.position} - 1, values[step.position]));
  });
}

}  // namespace

std::optional<Problem> find_damaged_lone_record(const Table& table) {
  for (size_t id = 0; id < table.maps.size(); ++id) {
    const std::span<const std::string> values = table.first_records.of(id);
    const ColumnMap& map = table.maps[id];
    if (table.first_counts[id].agreeing != 1 || std::ranges::any_of(map.steps, &ColumnMap::Step::rest))
      continue;
    const bool is_joined = ends_in_masked_record(table, values, id);
    if (!is_joined && !has_displaced_identifier(values, map)) continue;
    return Problem{.cause = concat("the only ", in_quotes(table.setting.spec.layouts[id].name), " record ",
                                   is_joined ? "seems to have lost its line end and taken in another"
                                             : "has an identifier beside a masked position",
                                   ", which would pass unmasked"),
                   .fix = "mend the file; if the record is sound, list its \"columns\"",
                   .doubt = Doubt::kFieldCount};
  }
  return std::nullopt;
}

}  // namespace maskfile::delimited
