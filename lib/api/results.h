#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/error.h"

namespace maskfile {

// What a format must know of a result in order to write it. Rules set these; algorithms only declare them.
using Marks = uint8_t;
inline constexpr Marks kUncuttable = 1;   // too wide for a fixed-width field means invalid, not cut
inline constexpr Marks kNumeric = 2;      // a JSON number stays a number
inline constexpr Marks kFallback = 4;     // came from `on_invalid`
inline constexpr Marks kKeptInvalid = 8;  // which left the value, or a part of it, as it was
// What a whole value takes over from any of its parts.
inline constexpr Marks kFallbackMarks = kFallback | kKeptInvalid;

// One text or one fault for each value of a batch, set in any order. An entry that is never set is a fault,
// so a forgotten value cannot pass for a masked one.
class Results {
 public:
  void reset(size_t count);
  size_t size() const { return entries_.size(); }

  // Room for result `i`. The pointer, like every view from text(), lasts until more room is taken.
  char* allocate(size_t i, size_t size) {
    entries_[i] = {nullptr, bytes_.size(), static_cast<uint32_t>(size)};
    return bytes_.extend(size);
  }
  // `text` must not lie in these results.
  void set(size_t i, std::string_view text) {
    const size_t begin = bytes_.size();
    bytes_.append(text);
    close(i, begin);
  }
  // For a result built piece by piece: note bytes().size(), append to bytes(), then close.
  Buffer& bytes() { return bytes_; }
  void close(size_t i, size_t begin) {
    entries_[i] = {nullptr, begin, static_cast<uint32_t>(bytes_.size() - begin)};
  }
  // `fault` must outlive the results.
  void reject(size_t i, const Fault& fault) { entries_[i] = {&fault}; }
  // Takes over entry `from` of another batch's results: text or fault, and marks.
  void copy(size_t i, const Results& other, size_t from);

  const Fault* fault(size_t i) const { return entries_[i].fault; }
  std::string_view text(size_t i) const { return {bytes_.data() + entries_[i].offset, entries_[i].size}; }
  char* data(size_t i) { return bytes_.data() + entries_[i].offset; }

  // Setting an entry clears its own marks; those from mark_all() last until reset().
  Marks marks(size_t i) const { return entries_[i].marks | common_marks_; }
  void mark(size_t i, Marks marks) { entries_[i].marks |= marks; }
  void mark_all(Marks marks) { common_marks_ |= marks; }

 private:
  struct Entry {
    const Fault* fault = nullptr;
    size_t offset = 0;
    uint32_t size = 0;
    Marks marks = 0;
  };

  std::vector<Entry> entries_;
  Buffer bytes_;
  Marks common_marks_ = 0;
};

}  // namespace maskfile
