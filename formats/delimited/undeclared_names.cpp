#include "formats/delimited/undeclared_names.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/columns/reordered_names.h"

namespace maskfile::delimited {

UndeclaredNames::UndeclaredNames(const Table& table) : table_(table) {
  for (const ColumnMap& map : table.maps) {
    if (!map.masks || map.count < 2 || table.names_row.names().size() != 0) continue;
    watches_for_names_ = true;
    for (const std::string& name : map.names.all()) {
      for (const char first : {to_lower(name[0]), to_upper(name[0])})
        name_sizes_[static_cast<unsigned char>(first)] |= uint64_t{1} << name.size() % 64;
    }
  }
}

void UndeclaredNames::check(Chunk& chunk) const {
  if (!watches_for_names_) return;
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    if (may_start_with_column_name(chunk, chunk.records[id])) check_for_names(chunk, id);
  }
}

void UndeclaredNames::check_top(Chunk& chunk) const {
  if (!watches_for_names_) return;
  for (const RecordId id : top_records(table_.setting.spec, chunk)) check_for_names(chunk, id);
}

// False of nearly every record. It misses a name among spaces, which only the top records are searched for.
bool UndeclaredNames::may_start_with_column_name(const Chunk& chunk, const Record& record) const {
  Span first = Row(table_.dialect, chunk, record).field(0);
  const char* const bytes = chunk.bytes.data();
  if (bytes[first.begin] == utf8::kBom[0]) first.begin += utf8::kBom.size();
  if (bytes[first.begin] == table_.dialect.quote) first = {first.begin + 1, first.end - 1};
  if (first.begin >= first.end ||
      (name_sizes_[static_cast<unsigned char>(bytes[first.begin])] >> (first.end - first.begin) % 64 & 1) ==
          0) {
    return false;
  }
  const auto is_first = [&](const std::string& name) {
    return equal_ignoring_case(name, chunk.bytes.view(first.begin, first.end));
  };
  return std::ranges::any_of(
      table_.maps, [&](const ColumnMap& map) { return std::ranges::any_of(map.names.all(), is_first); });
}

void UndeclaredNames::check_for_names(Chunk& chunk, RecordId id) const {
  Record record = chunk.records[id];
  skip_bom(chunk, record);
  const Section section =
      record.layout == kNoLayout ? Section::kBody : table_.setting.spec.layouts[record.layout].section;
  if (section == Section::kTrailer || record.state == RecordState::kFiller ||
      (record.notes & kComment) != 0 || record.cut_count >= kMaxFields)
    return;
  const std::vector<std::string> values = values_of(table_.dialect, Row(table_.dialect, chunk, record));
  if (std::optional<Problem> problem = find_reordered_names(values, table_.maps, section == Section::kHeader))
    chunk.reject(id, std::move(*problem));
}

}  // namespace maskfile::delimited
