#include "verify/storage/spill_store.h"

#include <cstring>

#include "crypto/counter_mode.h"

namespace maskfile::verify {

SpillStore::Block SpillStore::put(std::string_view bytes) {
  const auto size = static_cast<int64_t>(bytes.size());
  Block block{std::make_unique_for_overwrite<char[]>(bytes.size()), 0, bytes.size()};
  std::memcpy(block.bytes.get(), bytes.data(), bytes.size());
  if (memory_left_.fetch_sub(size) >= size) return block;

  memory_left_ += size;
  std::call_once(opened_, [this] {
    key_ = MasterKey::random().derive("verify", "");
    file_.emplace();
  });
  block.offset = file_size_.fetch_add(bytes.size());
  apply_counter_mode(key_, block.offset, {block.bytes.get(), block.size});
  file_->write_at(block.offset, {block.bytes.get(), block.size});
  block.bytes.reset();
  return block;
}

std::string_view SpillStore::get(const Block& block, Buffer& scratch) const {
  if (block.bytes || !file_) return {block.bytes.get(), block.size};
  scratch.clear();
  const std::span<char> bytes(scratch.extend(block.size), block.size);
  file_->read_at(block.offset, bytes);
  apply_counter_mode(key_, block.offset, bytes);
  return scratch.view();
}

void SpillStore::release(Block& block) {
  if (block.bytes) memory_left_ += static_cast<int64_t>(block.size);
  block = {};
}

}  // namespace maskfile::verify
