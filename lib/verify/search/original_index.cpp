#include "verify/search/original_index.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace maskfile::verify {
namespace {

// With small pages, nearly every look at the filter would miss the cache of addresses too. Only a hint.
void ask_for_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kLargePage = 2 << 20;
  if (std::align(kLargePage, kLargePage, memory, size) != nullptr)
    madvise(memory, size / kLargePage * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace

// Each partition has a part of the filter to itself, so threads share no word, and the part stays in cache.
void OriginalIndex::build_filter(uint64_t memory, size_t threads) {
  constexpr uint64_t kOriginalsInWord = 8;
  constexpr uint64_t kFewestWords = 1024;
  const uint64_t wanted = std::bit_ceil(originals_.size() / kOriginalsInWord + 1);
  const uint64_t words = std::max(kFewestWords, std::min(wanted, std::bit_floor(memory / sizeof(uint64_t))));
  for (size_t row = 0; row < shapes_.size(); ++row) {
    if (shapes_[row] != 0) last_shape_rows_[row % 2] = row;
  }
  filter_.reserve(words);
  ask_for_large_pages(filter_.data(), words * sizeof(uint64_t));
  filter_.assign(words, 0);
  filter_shift_ = 64 - std::countr_zero(words);
  for_each_hash_range(threads, [this](size_t /*thread*/, HashRange range, bool /*must_finish*/) {
    return originals_.for_each(range, [this](const Original& original) {
      filter_[original.hash >> filter_shift_] |= filter_bits(original.hash);
      return true;
    });
  });
}

}  // namespace maskfile::verify
