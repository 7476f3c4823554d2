#include "formats/delimited/later_names.h"

#include "base/utf8.h"
#include "formats/columns/reordered_names.h"

namespace maskfile::delimited {
namespace {

size_t initial_of(std::string_view name) {
  return static_cast<unsigned char>(name.front()) | 0x20U;
}

}  // namespace

LaterNames::LaterNames(const Table& table) : table_(table) {
  if (table.names_row.names().size() != 0) return;
  for (const ColumnMap& map : table.maps) {
    if (!map.masks) continue;
    for (const std::string& name : map.names.all()) {
      if (name.empty()) continue;
      lengths_[initial_of(name)] |= uint64_t{1} << name.size() % 64;
      checks_any_ = true;
    }
  }
}

bool LaterNames::may_be_name(std::string_view field) const {
  const auto wraps = [this](char byte) { return byte == ' ' || byte == table_.dialect.quote; };
  if (field.starts_with(utf8::kBom)) field.remove_prefix(utf8::kBom.size());
  while (!field.empty() && wraps(field.front())) field.remove_prefix(1);
  while (!field.empty() && wraps(field.back())) field.remove_suffix(1);
  return !field.empty() && (lengths_[initial_of(field)] >> field.size() % 64 & 1) != 0;
}

void LaterNames::check(Chunk& chunk) const {
  for (RecordId id = 0; checks_any_ && id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    if (record.state == RecordState::kFiller || record.cut_count == 0) continue;
    if (record.layout != kNoLayout && table_.setting.spec.layouts[record.layout].section != Section::kBody)
      continue;
    const Row row(table_.dialect, chunk, record);
    size_t unchecked = row.size();
    while (unchecked != 0 && may_be_name(row.text(row.field(unchecked - 1)))) --unchecked;
    if (unchecked != 0) continue;
    if (std::optional<Problem> problem = find_reordered_names(values_of(table_.dialect, row), table_.maps))
      chunk.reject(id, std::move(*problem));
  }
}

}  // namespace maskfile::delimited
