#include "locales/word_table.h"

#include <functional>
#include <utility>

namespace maskfile {

void WordTable::add(std::string_view word, uint8_t flags) {
  if (word.empty() || word.size() > UINT16_MAX) return;
  if (2 * count_ >= slots_.size()) grow();
  Slot& slot = slots_[place_of(word)];
  if (slot.size == 0) {
    slot = {static_cast<uint32_t>(words_.size()), static_cast<uint16_t>(word.size())};
    words_ += word;
    ++count_;
  }
  slot.flags |= flags;
}

size_t WordTable::place_of(std::string_view word) const {
  const size_t mask = slots_.size() - 1;
  for (size_t place = std::hash<std::string_view>()(word) & mask;; place = (place + 1) & mask) {
    const Slot& slot = slots_[place];
    if (slot.size == 0 || std::string_view(words_.data() + slot.offset, slot.size) == word) return place;
  }
}

void WordTable::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
    if (slot.size != 0) slots_[place_of({words_.data() + slot.offset, slot.size})] = slot;
  }
}

}  // namespace maskfile
