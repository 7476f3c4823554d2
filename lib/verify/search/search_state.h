#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "verify/search/fields.h"
#include "verify/search/original_index.h"
#include "verify/search/record_stream.h"
#include "verify/table.h"

namespace maskfile::verify {

// The values of a record's quasi-identifiers.
struct GroupMember {
  uint64_t hash = 0;
};

// How one masked file's records compare with its original's.
struct PairingCounts {
  uint64_t expected = 0;  // of the original, without those that may be missing and are
  uint64_t found = 0;
  Sightings unpaired;
  uint64_t with_results = 0;
  uint64_t with_same_results = 0;  // as masking again gave
};

struct FileState {
  Location start;  // its number, above the bits of a line
  size_t table;
  std::string name;
  std::unique_ptr<RecordStream> records;
  PairingCounts pairing;
};

struct TableState {
  Table table;
  SourceId first_source = 0;
  std::vector<uint64_t> original_records;  // by layout, with filtered ones
  std::vector<uint64_t> masked_records;
  std::map<std::tuple<LayoutId, TargetId, std::string>, PlaceId> places;
};

// What the workers of all jobs share. They take the mutex only to add up what they have counted.
class SearchState {
 public:
  // A thread's way into the partitions. It passes from job to job, so small files share blocks.
  struct Writers {
    Partitions<Original>::Writer originals;
    Partitions<Candidate>::Writer candidates;
    Partitions<GroupMember>::Writer group_members;
  };

  SearchState(const std::vector<Table>& all_tables, uint64_t memory_for_blocks,
              std::vector<std::string> quasi_names);

  Writers& borrow_writers();
  void return_writers(Writers& writers);
  // When no job runs.
  void flush_writers();

  // The id of a place like this one, which is added if it is new.
  PlaceId place_for(const Place& place);

  SpillStore store;
  OriginalIndex index;
  Partitions<Candidate> candidates;
  Partitions<GroupMember> group_members;
  const std::vector<std::string> quasi;
  std::vector<std::atomic<bool>> quasi_was_seen;

  std::mutex mutex;
  std::vector<TableState> tables;
  std::deque<FileState> files;
  std::vector<Source> sources;
  std::deque<Place> places;

 private:
  std::deque<Writers> writers_;
  std::vector<Writers*> idle_writers_;
};

}  // namespace maskfile::verify
