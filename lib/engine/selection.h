#pragma once

#include <vector>

#include "engine/masking.h"

namespace maskfile {

// Shows a worker's chunks to the job's Selector, if it has one.
class Selection {
 public:
  Selection(const Job& job, Originals& originals);

  void apply(Chunk& chunk);
  void show_results(const Masking& masking);

 private:
  void read(Chunk& chunk, RecordId record);

  const Plan& plan_;
  Originals& originals_;
  std::unique_ptr<Selector> selector_;
  std::vector<RecordId> records_;
  std::vector<std::string_view> values_;
  std::vector<uint8_t> stays_;
};

}  // namespace maskfile
