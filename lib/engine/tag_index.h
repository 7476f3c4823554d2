#pragma once

#include <span>
#include <vector>

#include "config/plan.h"

namespace maskfile {

// The layouts that a record may have, by its tag. An EDI format has dozens whose conditions all start like
// `$1 = 'NM1'`, and trying each in turn would take longer than masking the record.
class TagIndex {
 public:
  struct Choice {
    ProgramId when;  // kNoProgram if the layout takes the record with no further test
    LayoutId layout;
  };

  // `choices` are the body's layouts, in order.
  TagIndex(const Plan& plan, std::span<const Choice> choices);

  // Where the tag stands; kNoSlot if the conditions allow no index.
  Slot slot() const { return slot_; }
  // Those of the choices that can hold, in order.
  std::span<const Choice> find(std::string_view tag) const {
    return tag.size() > kLongestTag ? untagged_ : entries_[place_of(packed(tag))].choices;
  }

 private:
  static constexpr size_t kLongestTag = 7;

  struct Entry {
    uint64_t tag = 0;  // 0 for a free place, whose choices are those that need no tag
    std::vector<Choice> choices;
  };

  static uint64_t packed(std::string_view tag) {
    uint64_t word = 1;
    for (const char byte : tag) word = word << 8 | static_cast<unsigned char>(byte);
    return word;
  }
  size_t place_of(uint64_t tag) const {
    size_t place = tag * 0x9E3779B97F4A7C15 >> 40 & last_place_;
    while (entries_[place].tag != tag && entries_[place].tag != 0) place = (place + 1) & last_place_;
    return place;
  }

  Slot slot_ = filter::kNoSlot;
  std::vector<Entry> entries_;  // a hash table, at most a quarter full
  size_t last_place_ = 0;
  std::vector<Choice> untagged_;
};

}  // namespace maskfile
