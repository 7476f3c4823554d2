#include "formats/columns/first_records.h"

namespace maskfile {

FirstRecords::FirstRecords(const FileSpec& spec) : values_(spec.layouts.size()) {
  for (const LayoutSpec& layout : spec.layouts)
    awaited_ += is_awaited_.emplace_back(layout.section == Section::kBody ? 1 : 0);
}

void FirstRecords::take(const Chunk& chunk, const ValuesOf& values_of) {
  constexpr uint32_t kLongestSample = 64 << 10;  // there may be a thousand layouts
  for (const Record& record : chunk.records) {
    if (awaited_ == 0) return;
    if (record.layout == kNoLayout || is_awaited_[record.layout] == 0) continue;
    if (record.state != RecordState::kLive && record.state != RecordState::kFiltered) continue;
    is_awaited_[record.layout] = 0;
    --awaited_;
    if (record.end - record.begin <= kLongestSample) values_[record.layout] = values_of(record);
  }
}

}  // namespace maskfile
