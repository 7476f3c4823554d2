#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <string_view>
#include <vector>

namespace maskfile {

// Growable bytes that are reused and never cleared to zero. kPadding bytes past the end may always be read
// and overwritten, which is what lets SIMD code, simdjson and short copies work in whole blocks.
class Buffer {
 public:
  static constexpr size_t kPadding = 64;

  // Thrown instead of growing past the limit.
  struct Full : std::bad_alloc {};

  Buffer() { grow(0); }
  Buffer(const Buffer& other) : Buffer() { append(other.view()); }
  Buffer& operator=(const Buffer&) = delete;

  char* data() { return data_.get(); }
  const char* data() const { return data_.get(); }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::string_view view() const { return {data(), size_}; }
  std::string_view view(size_t begin, size_t end) const { return {data() + begin, end - begin}; }

  void set_limit(size_t size) { limit_ = size; }
  void clear() { size_ = 0; }
  void truncate(size_t size) { size_ = size; }

  // Adds `count` unset bytes and returns the first. Earlier pointers into the buffer become invalid.
  char* extend(size_t count) {
    if (count > capacity_ - size_) grow(count);
    size_ += count;
    return data() + size_ - count;
  }
  void append(std::string_view text) {
    if (!text.empty()) std::memcpy(extend(text.size()), text.data(), text.size());
  }
  void append(size_t count, char byte) { std::memset(extend(count), byte, count); }
  void push_back(char byte) { *extend(1) = byte; }

 private:
  void grow(size_t count);

  std::unique_ptr<char[]> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
  size_t limit_ = SIZE_MAX;
};

// Scratch texts whose addresses stay valid until clear(), which keeps the memory. A copy starts empty.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena& /*other*/) {}
  Arena& operator=(const Arena&) = delete;

  // Buffer::kPadding bytes past the end may be read.
  char* allocate(size_t size) {
    if (size >= left_) next_block(size);
    left_ -= size;
    next_ += size;
    return next_ - size;
  }
  std::string_view store(std::string_view text) {
    char* copy = allocate(text.size());
    if (!text.empty()) std::memcpy(copy, text.data(), text.size());
    return {copy, text.size()};
  }
  void clear() {
    used_blocks_ = 0;
    left_ = 0;
  }

 private:
  struct Block {
    std::unique_ptr<char[]> data;
    size_t size = 0;
  };
  void next_block(size_t size);

  std::vector<Block> blocks_;
  size_t used_blocks_ = 0;
  char* next_ = nullptr;
  size_t left_ = 0;
};

}  // namespace maskfile
