#pragma once

#include <atomic>
#include <exception>
#include <memory>

#include "engine/rewrapper.h"
#include "engine/settler.h"
#include "engine/turnstile.h"

namespace maskfile {

// What the workers of one job share. Each member is touched only in its turnstile's turn.
struct Pipeline {
  Pipeline(const Job& work, Tally& counts);

  // Ends the run for every worker, with an error unless `error` is null. Only the first call counts.
  void stop(const std::exception_ptr& error);

  const Job& job;
  Tally& tally;
  std::unique_ptr<Format> format;

  std::atomic<uint64_t> next_turn = 0;
  Turnstile reading;
  Chunker chunker;
  Turnstile passing_parents;
  LatestParents latest_parents;
  Turnstile settling;
  Settler settler;
  Turnstile rewrapping;
  Rewrapper rewrapper;
  Turnstile writing;

  std::atomic<bool> stopped = false;
  std::exception_ptr failure;
};

}  // namespace maskfile
