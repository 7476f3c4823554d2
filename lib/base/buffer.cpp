#include "base/buffer.h"

#include <algorithm>

namespace maskfile {

void Buffer::grow(size_t count) {
  if (size_ + count > limit_) throw Full();
  const size_t capacity = std::min(std::max({size_ + count, capacity_ + capacity_ / 2, kPadding}), limit_);
  auto larger = std::make_unique_for_overwrite<char[]>(capacity + kPadding);
  if (size_ != 0) std::memcpy(larger.get(), data_.get(), size_);
  data_ = std::move(larger);
  capacity_ = capacity;
}

void Arena::next_block(size_t size) {
  constexpr size_t kSmallestBlock = 16 << 10;
  while (used_blocks_ < blocks_.size() && blocks_[used_blocks_].size <= size) ++used_blocks_;
  if (used_blocks_ == blocks_.size()) {
    // Doubling keeps the total in step with the largest batch, whatever order the sizes come in.
    const size_t wanted = std::max(size + 1, blocks_.empty() ? kSmallestBlock : 2 * blocks_.back().size);
    blocks_.push_back({std::make_unique_for_overwrite<char[]>(wanted + Buffer::kPadding), wanted});
  }
  const Block& block = blocks_[used_blocks_++];
  next_ = block.data.get();
  left_ = block.size;
}

}  // namespace maskfile
