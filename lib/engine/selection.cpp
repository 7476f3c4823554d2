#include "engine/selection.h"

namespace maskfile {

Selection::Selection(const Job& job, Originals& originals)
    : plan_(job.plan), originals_(originals), selector_(job.make_selector ? job.make_selector() : nullptr) {}

void Selection::apply(Chunk& chunk) {
  if (!selector_ || plan_.watched.empty()) return;
  records_.clear();
  values_.clear();
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    if (chunk.records[id].state == RecordState::kLive) read(chunk, id);
  }
  if (records_.empty()) return;
  stays_.assign(records_.size(), 1);
  selector_->select({records_.size(), values_.size() / records_.size(), values_}, stays_);
  for (size_t at = 0; at < records_.size(); ++at) {
    if (stays_[at] == 0) chunk.records[records_[at]].state = RecordState::kFiltered;
  }
}

void Selection::read(Chunk& chunk, RecordId record) {
  const std::vector<Slot>& slots = plan_.watched[chunk.records[record].layout];
  if (slots.empty()) return;
  const size_t had = values_.size();
  for (const Slot slot : slots) {
    values_.push_back(slot == filter::kNoSlot ? std::string_view() : originals_.value(slot, record));
    if (slot == filter::kNoSlot || !originals_.failed()) continue;
    values_.resize(had);
    return chunk.reject(record, originals_.problem());
  }
  records_.push_back(record);
}

void Selection::show_results(const Masking& masking) {
  if (!selector_) return;
  for (TargetId target = 0; target < plan_.rules.size(); ++target) {
    if (plan_.rules[target].rule) selector_->see_results(target, masking.results_of(target));
  }
}

}  // namespace maskfile
