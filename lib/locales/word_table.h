#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace maskfile {

// Words, each with some flags: an open hash table that is filled at load and only read afterwards.
class WordTable {
 public:
  // Adds `flags` to those that the word has.
  void add(std::string_view word, uint8_t flags);
  // 0 for a word that was never added.
  uint8_t flags_of(std::string_view word) const { return slots_[place_of(word)].flags; }

 private:
  struct Slot {
    uint32_t offset = 0;
    uint16_t size = 0;  // 0 if the slot is free
    uint8_t flags = 0;
  };
  size_t place_of(std::string_view word) const;
  void grow();

  std::string words_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  size_t count_ = 0;
};

}  // namespace maskfile
