#include "api/chunk.h"

#include <algorithm>

namespace maskfile {

void Chunk::reject(RecordId record, Problem problem) {
  if (records[record].state == RecordState::kBad && !problem.fatal) return;
  records[record].state = RecordState::kBad;
  problem.record = record;
  problems.push_back(std::move(problem));
}

bool Chunk::is_first_doubt(Doubt kind, RecordId record) const {
  return std::ranges::none_of(
      doubts, [&](const Problem& noted) { return noted.doubt == kind && noted.record <= record; });
}

void Chunk::note_doubt(Doubt kind, RecordId record, Problem problem) {
  std::erase_if(doubts, [kind](const Problem& later) { return later.doubt == kind; });
  problem.doubt = kind;
  problem.record = record;
  doubts.insert(std::ranges::upper_bound(doubts, record, {}, &Problem::record), std::move(problem));
}

void Chunk::unframe(size_t count) {
  std::erase_if(doubts, [count](const Problem& noted) { return noted.record >= count; });
  if (count >= records.size()) return;
  lines = records[count].line;
  cuts.resize(records[count].first_cut);
  records.resize(count);
}

}  // namespace maskfile
