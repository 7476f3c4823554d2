// The first pass leaves two things: an index of all originals, and a summary of each record. The second pairs
// the masked records with the summaries, and notes every phrase that the index cannot rule out. These
// candidates are then joined with the originals, and the counts are judged.
//
// All of it is hashes in blocks, which go to a nameless file once their share of the memory is used up. So
// there is one way through for files of any size, and the findings depend on neither the memory nor the
// threads.
#include "verify/verifier.h"

#include <algorithm>

#include "verify/judge/group_sizes.h"
#include "verify/judge/summing_up.h"
#include "verify/search/masked_reader.h"
#include "verify/search/original_reader.h"

namespace maskfile::verify {
namespace {

constexpr uint64_t kProgramMemory = 20 << 20;
constexpr uint64_t kThreadMemory = 8 << 20;

uint64_t spare_memory(const Settings& settings) {
  return settings.memory -
         std::min(settings.memory, kProgramMemory + settings.affordable_threads() * kThreadMemory);
}

}  // namespace

size_t Settings::affordable_threads() const {
  return std::clamp<uint64_t>((memory - std::min(memory, kProgramMemory)) / (2 * kThreadMemory), 1, threads);
}

Verifier::Verifier(const std::vector<Table>& tables, Settings settings)
    : settings_(std::move(settings)),
      state_(std::make_unique<SearchState>(tables, spare_memory(settings_) / 2, settings_.quasi)) {}

Verifier::~Verifier() = default;

// For the filter, and later for the joins.
uint64_t Verifier::memory_for_tables() const {
  constexpr uint64_t kLeast = 1 << 20;
  return std::max(spare_memory(settings_) / 3, kLeast);
}

size_t Verifier::add_file(size_t table, const std::string& name) {
  const std::lock_guard lock(state_->mutex);
  const size_t file = state_->files.size();
  state_->files.push_back(
      {Location{file} << kLineBits, table, name, std::make_unique<RecordStream>(state_->store)});
  return file;
}

void Verifier::watch_original(size_t file, Job& job) {
  const std::lock_guard lock(state_->mutex);
  job.make_chunk_observer = [this, &file = state_->files[file], is_the_real_run = job.masked != nullptr] {
    return make_original_reader(*state_, file, is_the_real_run);
  };
}

void Verifier::end_originals() {
  state_->flush_writers();
  state_->index.build_filter(memory_for_tables(), settings_.affordable_threads());
}

void Verifier::watch_masked(size_t file, Job& job) {
  job.make_chunk_observer = [this, file] { return make_masked_reader(*state_, state_->files[file]); };
}

Findings Verifier::finish() {
  state_->flush_writers();
  state_->index.drop_filter();
  for (FileState& file : state_->files) {
    while (!file.records->at_end())
      file.pairing.expected += file.records->take().summary().may_be_missing != 0 ? 0 : 1;
  }
  const size_t threads = settings_.affordable_threads();
  Findings findings = sum_up(*state_, judge(*state_, count_matches(*state_, memory_for_tables(), threads)));
  for (size_t i = 0; i < settings_.quasi.size(); ++i) {
    if (state_->quasi_was_seen[i] || findings.records == 0) continue;
    std::vector<std::string_view> known;
    known.reserve(state_->places.size());
    for (const Place& place : state_->places) known.push_back(place.label);
    throw Error(Status::kUsage,
                concat("--quasi names ", in_quotes(settings_.quasi[i]),
                       ", but the masked file has no such field", did_you_mean(settings_.quasi[i], known)));
  }
  if (!settings_.quasi.empty()) findings.risk = count_groups(*state_, memory_for_tables(), threads);
  return findings;
}

}  // namespace maskfile::verify
