#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace maskfile::sets {

// Calls work(index, threads) once for each of `sizes`, the largest first. An input that is a large share of
// what is left runs alone on all the threads; the others run side by side, on one each.
//
// If any call throws, no more are started, and the error of the first in that order is thrown again: the same
// one whatever the threads.
void run_side_by_side(std::span<const uint64_t> sizes, size_t threads,
                      const std::function<void(size_t index, size_t threads)>& work);

}  // namespace maskfile::sets
