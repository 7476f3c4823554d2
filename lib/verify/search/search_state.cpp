#include "verify/search/search_state.h"

#include "base/error.h"

namespace maskfile::verify {

SearchState::SearchState(const std::vector<Table>& all_tables, uint64_t memory_for_blocks,
                         std::vector<std::string> quasi_names)
    : store(memory_for_blocks),
      index(store),
      candidates(store),
      group_members(store),
      quasi(std::move(quasi_names)),
      quasi_was_seen(quasi.size()) {
  tables.reserve(all_tables.size());
  for (const Table& table : all_tables) {
    const FileSpec& file = table.masking->file;
    places.push_back(
        {.table = tables.size(), .label = std::string(Place::kFurtherFields), .first_seen = {UINT64_MAX, 0}});
    tables.push_back({table, static_cast<SourceId>(sources.size()),
                      std::vector<uint64_t>(file.layouts.size()),
                      std::vector<uint64_t>(table.reading->file.layouts.size())});
    for (TargetId id = 0; id < file.targets.size(); ++id)
      sources.emplace_back(tables.size() - 1, *table.masking, id);
  }
  if (sources.size() >= kNoSource || tables.size() >= kMostPlaces)
    throw Error(Status::kUsage,
                "verify follows at most four million masked fields; verify the tables in groups");
}

SearchState::Writers& SearchState::borrow_writers() {
  const std::lock_guard lock(mutex);
  if (idle_writers_.empty()) {
    writers_.push_back({Partitions<Original>::Writer(index.originals()),
                        Partitions<Candidate>::Writer(candidates),
                        Partitions<GroupMember>::Writer(group_members)});
    idle_writers_.reserve(writers_.size());
    return writers_.back();
  }
  Writers& writers = *idle_writers_.back();
  idle_writers_.pop_back();
  return writers;
}

void SearchState::return_writers(Writers& writers) {
  const std::lock_guard lock(mutex);
  idle_writers_.push_back(&writers);
}

void SearchState::flush_writers() {
  for (Writers& writers : writers_) {
    writers.originals.flush();
    writers.candidates.flush();
    writers.group_members.flush();
  }
}

// JSON whose keys are data has no end of names, so a table's further fields share its first place.
PlaceId SearchState::place_for(const Place& place) {
  constexpr size_t kMostInTable = 20'000;
  const std::lock_guard lock(mutex);
  auto& known = tables[place.table].places;
  auto key = std::tuple(place.layout, place.target, place.label);
  if (const auto found = known.find(key); found != known.end()) {
    places[found->second].first_seen = std::min(places[found->second].first_seen, place.first_seen);
    return found->second;
  }
  if (known.size() == kMostInTable || places.size() == kMostPlaces) return static_cast<PlaceId>(place.table);
  known.emplace(std::move(key), places.size());
  places.push_back(place);
  return static_cast<PlaceId>(places.size() - 1);
}

}  // namespace maskfile::verify
