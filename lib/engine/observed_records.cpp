#include "engine/observed_records.h"

namespace maskfile {
namespace {

SeenField with_fate(const Plan& plan, Masking& masking, const Chunk& chunk, RecordId record,
                    const ListedField& field) {
  SeenField seen{.field = field, .target = field.target};
  if (field.target == kNoTarget || chunk.records[record].state != RecordState::kLive) return seen;
  const Target::Action action = plan.file.targets[field.target].action;
  if (action == Target::Action::kDrop) {
    seen.fate = SeenField::Fate::kDropped;
    return seen;
  }
  // A null has no cell.
  for (auto [id, last] = masking.cells_within(record, field.span); id != last; ++id) {
    if (masking.cells().all()[id].target != field.target) continue;
    seen.fate = action == Target::Action::kTotal ? SeenField::Fate::kTotal : SeenField::Fate::kMasked;
    seen.result = masking.result(id);
    break;
  }
  return seen;
}

}  // namespace

bool pass_records_to_observer(const Plan& plan, Reader& reader, Masking& masking, const Chunk& chunk,
                              RecordId stop, uint64_t first_line, Observer& observer) {
  std::vector<ListedField> listed;
  std::vector<SeenField> fields;
  for (RecordId id = 0; id < stop; ++id) {
    const Record& record = chunk.records[id];
    listed.clear();
    fields.clear();
    if (record.state == RecordState::kLive || record.state == RecordState::kFiltered) reader.list(id, listed);
    for (const ListedField& field : listed) fields.push_back(with_fate(plan, masking, chunk, id, field));
    if (!observer.see({first_line + record.line, record.layout, record.state, chunk.text(record), fields}))
      return false;
  }
  return true;
}

}  // namespace maskfile
