#pragma once

#include <cstdint>
#include <vector>

#include "api/chunk.h"

namespace maskfile {

struct RecordCounts {
  uint64_t written = 0;
  uint64_t filtered = 0;
  uint64_t rejected = 0;

  uint64_t read() const { return written + filtered + rejected; }
};

struct ValueCounts {
  uint64_t masked = 0;
  uint64_t nulls = 0;
  uint64_t fallbacks = 0;
  uint64_t unchanged = 0;  // of those two, the results that equal their values
  bool seen = false;

  void operator+=(const ValueCounts& more) {
    masked += more.masked;
    nulls += more.nulls;
    fallbacks += more.fallbacks;
    unchanged += more.unchanged;
    seen = seen || more.seen;
  }
};

// Of a field that a template or a formula reads.
enum class Presence : uint8_t { kNotSought, kSought, kFound };

// Time spent in the steps that take one chunk at a time.
struct OrderedSeconds {
  double reading = 0;   // and framing
  double settling = 0;  // and passing parents on
  double writing = 0;
};

// What a run did; after a failure, up to that point.
struct Tally {
  RecordCounts records;  // of the body
  std::vector<RecordCounts> layouts;
  std::vector<ValueCounts> targets;
  std::vector<Presence> slots;
  uint64_t totals_verified = 0;
  uint64_t totals_unverified = 0;
  uint64_t bytes_written = 0;
  OrderedSeconds ordered;
};

// Adds the chunk's records before `end`. True if none of them is left out. A bad record with no layout is one
// of the body, unless the chunk `is_preamble`.
bool count_records(const FileSpec& file, const Chunk& chunk, RecordId end, bool is_preamble, Tally& tally);

}  // namespace maskfile
