#include "engine/observed_records.h"

namespace maskfile {
namespace {

SeenField with_fate(const Plan& plan, Masking& masking, RecordId record, ListedField field) {
  SeenField seen{std::move(field)};
  const Span span = seen.field.span;
  for (auto [id, last] = masking.cells_within(record, span); id != last; ++id) {
    const Cell& cell = masking.cells().all()[id];
    if (cell.target == Cell::kLiteral) {
      // An empty field that stays may touch the delimiter that goes with its neighbour.
      if (cell.span.begin <= span.begin && span.end <= cell.span.end) seen.fate = SeenField::Fate::kDropped;
      continue;
    }
    const bool is_total = plan.file.targets[cell.target].action == Target::Action::kTotal;
    seen.fate = is_total ? SeenField::Fate::kTotal : SeenField::Fate::kMasked;
    seen.target = cell.target;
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
    for (ListedField& field : listed) fields.push_back(with_fate(plan, masking, id, std::move(field)));
    if (!observer.see({first_line + record.line, record.layout, record.state, chunk.text(record), fields}))
      return false;
  }
  return true;
}

}  // namespace maskfile
