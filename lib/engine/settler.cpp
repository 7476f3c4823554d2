#include "engine/settler.h"

#include <utility>

#include "engine/observed_records.h"

namespace maskfile {

Settler::Settler(const Job& job, const Format& format, Tally& tally)
    : job_(job),
      format_(format),
      tally_(tally),
      messenger_(job),
      rejects_(job, messenger_),
      checks_(job.plan, format, messenger_),
      ledger_(job.plan),
      rejected_parents_(job.plan.file.layouts.size()) {
  tally = {.layouts = std::vector<RecordCounts>(job.plan.file.layouts.size()),
           .targets = std::vector<ValueCounts>(job.plan.file.targets.size()),
           .slots = std::vector<Presence>(job.plan.file.slots.size())};
}

Settler::Verdict Settler::settle(const MaskedChunk& masked, const ChunkEnd& ending) {
  const Chunk& chunk = masked.chunk;
  const Problem* failure = find_failure(masked);
  const RecordId stop = failure != nullptr ? failure->record : chunk.records.size();

  if (is_preamble_ && failure == nullptr) {
    for (const std::string& warning : format_.warnings()) messenger_.warn_of_input(warning);
  }
  if (!is_preamble_ && !chunk.records.empty()) checks_.check_parent_names();
  warn_in_order(chunk, stop);
  if (job_.observer != nullptr && !pass_records_to_observer(job_.plan, masked.reader, masked.masking, chunk,
                                                            stop, messenger_.line(), *job_.observer)) {
    return {.goes_on = false};
  }
  const bool all_stay =
      count_records(job_.plan.file, chunk, failure != nullptr ? stop + 1 : stop, is_preamble_, tally_);
  if (failure != nullptr) rejects_.fail(chunk, *failure);

  masked.masking.count(tally_.targets);
  masked.masking.note_presences(tally_.slots);
  const uint64_t first_line = messenger_.line();
  messenger_.move_past(chunk);
  is_preamble_ = false;
  if (job_.progress) job_.progress();
  if (ending.is_last) check_end(ending);
  return {.all_stay = all_stay, .first_line = first_line};
}

void Settler::warn_in_order(const Chunk& chunk, RecordId stop) {
  RecordId from = 0;
  for (const Problem& doubt : chunk.doubts) {
    if (doubt.record >= stop) break;
    rejects_.warn_of_rejects(chunk, std::exchange(from, doubt.record), doubt.record);
    doubts_.raise(doubt.doubt, Status::kData, messenger_.describe(chunk, doubt));
  }
  rejects_.warn_of_rejects(chunk, from, stop);
}

// Rejected parents and wrong totals add problems of their own, which only the order of the records shows.
const Problem* Settler::find_failure(const MaskedChunk& masked) {
  Chunk& chunk = masked.chunk;
  masked.reader.check_in_order(tally_.records.read() == 0);
  // With no rejects allowed, a bad parent fails the run before any child is reached.
  if (job_.limits.max_rejects != 0 && masked.parents.exist())
    masked.parents.cascade(chunk, rejected_parents_);
  const Problem* failure = rejects_.find_failure(chunk, tally_.records.rejected);
  masked.totals.settle(chunk, failure != nullptr ? failure->record : chunk.records.size(), ledger_, tally_);
  return rejects_.find_failure(chunk, tally_.records.rejected);
}

}  // namespace maskfile
