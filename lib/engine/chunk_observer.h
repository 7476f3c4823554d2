#pragma once

#include <cstdint>

#include "api/format.h"

namespace maskfile {

class Masking;

// A chunk whose records have their final states and results.
struct ObservedChunk {
  const Chunk& chunk;
  Reader& reader;
  Masking& masking;
  uint64_t first_line;
};

// Watches a run a chunk at a time. Each worker has its own, so unlike an Observer it works on all cores. For
// each chunk the three steps are called one after another, and only the second takes chunks singly and in
// order.
class ChunkObserver {
 public:
  virtual ~ChunkObserver() = default;

  virtual void before_turn(const ObservedChunk& observed) = 0;
  virtual void in_turn(const ObservedChunk& observed) = 0;
  virtual void after_turn(const ObservedChunk& /*observed*/) {}
};

}  // namespace maskfile
