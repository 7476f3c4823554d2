#include "sets/side_by_side.h"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <numeric>
#include <system_error>
#include <thread>
#include <vector>

namespace maskfile::sets {
namespace {

// Each input takes a few megabytes of buffers and frees them. Left to itself, glibc hands them back to the
// kernel each time, and faulting them in again costs up to half as much as masking a small file.
void keep_freed_buffers() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

}  // namespace

void run_side_by_side(std::span<const uint64_t> sizes, size_t threads,
                      const std::function<void(size_t index, size_t threads)>& work) {
  // Below this, starting workers for one input costs more than waiting for it.
  constexpr uint64_t kSmallestAlone = 1 << 20;
  std::vector<size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>(), [&](size_t index) { return sizes[index]; });

  size_t alone = 0;
  for (uint64_t left = std::reduce(sizes.begin(), sizes.end()); alone < order.size(); ++alone) {
    const uint64_t size = sizes[order[alone]];
    if (alone + 1 < order.size() && (size < kSmallestAlone || size <= left / (4 * threads))) break;
    work(order[alone], threads);
    left -= size;
  }

  if (order.size() > alone + 1) keep_freed_buffers();
  std::vector<std::exception_ptr> failures(order.size());
  std::atomic<size_t> next = alone;
  const auto take_all = [&] {
    for (size_t turn = 0; (turn = next++) < order.size();) {
      try {
        work(order[turn], 1);
      } catch (...) {
        failures[turn] = std::current_exception();
        next = order.size();
      }
    }
  };
  std::vector<std::jthread> helpers;
  try {
    while (helpers.size() + 1 < std::min(threads, order.size() - alone)) helpers.emplace_back(take_all);
  } catch (const std::system_error&) {
    take_all();  // the system allows no more, and fewer do the same work
  }
  take_all();
  helpers.clear();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace maskfile::sets
