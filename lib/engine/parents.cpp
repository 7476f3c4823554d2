#include "engine/parents.h"

namespace maskfile {
namespace {

constexpr Fault kNoParent{"it refers to a parent record, and none of that type comes before it",
                          "check the order of the records"};
constexpr Fault kRejectedParent{"it refers to a parent record that was rejected", "mend the parent"};

}  // namespace

LatestParents::LatestParents(const Plan& plan)
    : faults(plan.file.layouts.size(), &kNoParent),
      values(plan.file.slots.size()),
      value_faults(values.size()) {}

Parents::Parents(const Plan& plan, Reader& reader)
    : plan_(plan), reader_(reader), indexes_(plan.file.layouts.size(), SIZE_MAX), inherited_(plan) {
  for (const SlotLink& link : plan.links) {
    if (link.parent == kNoLayout) continue;
    slots_.push_back(link.slot);
    if (indexes_[link.parent] != SIZE_MAX) continue;
    indexes_[link.parent] = layouts_.size();
    layouts_.push_back(link.parent);
  }
}

void Parents::start(const Chunk& chunk) {
  latest_.assign(layouts_.size(), kInherited);
  links_.resize(chunk.records.size() * layouts_.size());
}

void Parents::approach(RecordId record) {
  for (size_t i = 0; i < layouts_.size(); ++i) link_of(record, i) = {latest_[i]};
}

void Parents::leave(RecordId record, LayoutId layout, bool is_readable) {
  if (layout != kNoLayout && indexes_[layout] != SIZE_MAX)
    latest_[indexes_[layout]] = is_readable ? record : kUnreadable;
}

void Parents::take_over(const LatestParents& latest_parents) {
  for (const LayoutId layout : layouts_) inherited_.faults[layout] = latest_parents.faults[layout];
  for (const Slot slot : slots_) {
    inherited_.values[slot] = latest_parents.values[slot];
    inherited_.value_faults[slot] = latest_parents.value_faults[slot];
  }
}

void Parents::hand_on(LatestParents& latest_parents) {
  for (const Slot slot : slots_) {
    const LayoutId layout = plan_.file.slots[slot].layout;
    const RecordId parent = latest_[indexes_[layout]];
    if (parent == kInherited) continue;
    latest_parents.faults[layout] = parent == kUnreadable ? &kRejectedParent : nullptr;
    if (parent == kUnreadable) continue;
    const FieldValue value = reader_.value(parent, slot);
    latest_parents.values[slot] = value.text;
    latest_parents.value_faults[slot] = value.fault;
  }
}

void Parents::cascade(Chunk& chunk, std::vector<bool>& rejected) {
  for (RecordId id = 0; id < chunk.records.size(); ++id) {
    const Record& record = chunk.records[id];
    for (size_t i = 0; i < layouts_.size(); ++i) {
      if (!link_of(id, i).was_read || !rejected[layouts_[i]] || record.state == RecordState::kBad) continue;
      chunk.reject(id, {std::string(kRejectedParent.cause), std::string(kRejectedParent.fix)});
    }
    if (record.layout != kNoLayout) rejected[record.layout] = record.state == RecordState::kBad;
  }
}

Reading Parents::read(RecordId record, const SlotLink& link) {
  ParentLink& found = link_of(record, indexes_[link.parent]);
  found.was_read = true;
  if (found.parent == kUnreadable) return {{}, &kRejectedParent};
  if (found.parent != kInherited) {
    const FieldValue value = reader_.value(found.parent, link.slot);
    return {value.text, value.fault};
  }
  if (const Fault* fault = inherited_.faults[link.parent]) return {{}, fault};
  return {inherited_.values[link.slot], inherited_.value_faults[link.slot]};
}

}  // namespace maskfile
