// A JSON array may hold millions of one-digit values, and a cell for each would take fifty times the record's
// size. So the reader gives such a run as one cell. Here a second Masking takes its values a slice at a time,
// as ordinary cells, and only the run's new bytes are kept.
#include "engine/masking.h"

namespace maskfile {

void Masking::mask_runs() {
  if (!slices_) {
    slices_ = std::make_unique<Masking>(plan_, reader_, originals_);
    slices_->whole_ = this;
  }
  run_bytes_.clear();
  run_bytes_.set_limit(result_limit());
  run_bytes_.extend(chunk_->bytes.size());
  run_bytes_.clear();
  run_counts_.assign(cells_.runs().size(), {});
  std::vector<size_t> ends;
  ends.reserve(run_counts_.size());
  for (const Cells::Run& run : cells_.runs()) {
    within_result_limit(run.target, [&] { mask_run(run, run_counts_[ends.size()]); });
    ends.push_back(run_bytes_.size());
  }
  for (size_t i = 0; i < ends.size(); ++i)
    written_[cells_.runs()[i].cell] = run_bytes_.view(i == 0 ? 0 : ends[i - 1], ends[i]);
}

void Masking::mask_run(const Cells::Run& run, ValueCounts& counts) {
  const Cell& whole = cells_.all()[run.cell];
  Cells::Run rest = run;
  uint32_t copied = whole.span.begin;
  while (rest.first != rest.end && chunk_->records[whole.record].state == RecordState::kLive) {
    slices_->start(*chunk_);
    reader_.gather_slice(whole.record, rest, slices_->cells_);
    slices_->written_.resize(slices_->cells_.all().size());
    slices_->apply_rule(run.target);
    slices_->spell_column(run.target);
    slices_->count(run.target, counts);
    for (CellId id = 0; id < slices_->written_.size(); ++id) {
      const Span span = slices_->cells_.all()[id].span;
      run_bytes_.append(chunk_->bytes.view(copied, span.begin));
      run_bytes_.append(slices_->written_[id]);
      copied = span.end;
    }
  }
  run_bytes_.append(chunk_->bytes.view(copied, whole.span.end));
}

}  // namespace maskfile
