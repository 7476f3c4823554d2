#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "config/plan.h"
#include "engine/chunk_observer.h"
#include "engine/observer.h"
#include "engine/selector.h"
#include "engine/tally.h"
#include "io/input.h"
#include "io/output.h"

namespace maskfile {

struct Limits {
  static constexpr size_t kLargestSize = size_t{1} << 30;  // of a chunk or a record

  size_t threads = 1;
  size_t chunk_size = 256 << 10;
  size_t max_record_size = 16 << 20;
  uint64_t max_rejects = 0;
};

// One input's way through a plan. The caller commits the outputs if the run succeeds.
struct Job {
  const Plan& plan;
  Input& input;
  std::string input_name;  // for messages
  Limits limits;
  // What has no output is not made.
  Output* masked = nullptr;
  Output* rejects = nullptr;
  Output* metadata = nullptr;
  // These three are called in the order of the input, on any thread but never on two at once.
  Observer* observer = nullptr;
  std::function<void(const std::string&)> warn;
  std::function<void()> progress;
  // Called by each worker, on its own thread.
  std::function<std::unique_ptr<ChunkObserver>()> make_chunk_observer;
  SelectorMaker make_selector;
  // For an input that is a part of a file, such as a dump's COPY block. A made-up names row is not written.
  uint64_t first_line = 1;
  bool has_made_up_names_row = false;
  // Like `warn`, for the doubts that version 1 lets pass.
  Doubts::Warn warn_of_doubt;
};

// Throws the Error that comes first in the input, whatever the threads and the chunk size.
void run_job(const Job& job, Tally& tally);

}  // namespace maskfile
