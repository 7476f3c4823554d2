#include "verify/storage/partitions.h"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>

namespace maskfile::verify {
namespace {

void work_through(size_t thread, HashRange range, const RangeWork& work) {
  // What is still too large then is a few hashes with very many items, which halving does not part.
  constexpr int kMostBits = 26;
  if (work(thread, range, range.bits == kMostBits)) return;
  const int bits = range.bits + 1;
  work_through(thread, {range.first, bits}, work);
  work_through(thread, {range.first | uint64_t{1} << (64 - bits), bits}, work);
}

}  // namespace

void for_each_hash_range(size_t threads, const RangeWork& work) {
  std::atomic<uint64_t> next = 0;
  std::vector<std::exception_ptr> failures(threads);
  const auto take_partitions = [&](size_t thread) {
    try {
      for (uint64_t partition = next++; partition < kPartitionCount; partition = next++)
        work_through(thread, {partition << (64 - kPartitionBits)}, work);
    } catch (...) {
      failures[thread] = std::current_exception();
      next = kPartitionCount;
    }
  };
  std::vector<std::thread> helpers;
  helpers.reserve(threads);
  while (helpers.size() + 1 < threads) {
    try {
      helpers.emplace_back(take_partitions, helpers.size() + 1);
    } catch (const std::system_error&) {
      break;  // the system allows no more, and fewer give the same result
    }
  }
  take_partitions(0);
  for (std::thread& helper : helpers) helper.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace maskfile::verify
