#pragma once

#include <vector>

#include "verify/search/items.h"
#include "verify/storage/hash_sample.h"
#include "verify/text/split_text.h"

namespace maskfile::verify {

// Is a kept field a column of national ids? A tenth of all numbers pass for one, so a single value says
// nothing; nearly all of a sample must be valid ids of one kind.
class NationalIdCounts {
 public:
  void look_at(const SplitText& value, Location location);
  void add(const NationalIdCounts& other);
  // The values that have the shape of an id, if the sample shows them to be ids.
  Sightings convincing() const;

 private:
  Sightings shaped_;
  HashSample tried_;
  HashSample starts_;              // of each of those: the two letters before its number, or else all of it
  std::vector<HashSample> valid_;  // by kind; empty until a value is tried
};

}  // namespace maskfile::verify
