#pragma once

#include <vector>

#include "engine/originals.h"
#include "engine/tag_index.h"

namespace maskfile {

// Gives each record its layout, and leaves out those that its `filter` does not want.
class Router {
 public:
  Router(const Plan& plan, Originals& originals, Parents& parents);

  void route(Chunk& chunk);
  // Says so of a bad record that is the trailer in the wrong place. Problems from `first` on are of readable
  // records.
  void explain_early_trailers(Chunk& chunk, size_t first);
  void apply_filters(Chunk& chunk);

 private:
  using Choice = TagIndex::Choice;

  void route_body(Chunk& chunk, RecordId id);
  void check_declared(Chunk& chunk, RecordId id);

  const Plan& plan_;
  Originals& originals_;
  Parents& parents_;
  std::vector<Choice> choices_;
  TagIndex tags_;
  bool has_filters_ = false;
};

}  // namespace maskfile
