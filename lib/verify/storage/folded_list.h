#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace maskfile::verify {

// Collects items in bounded memory by folding those with an equal key() into one, with add().
template <class Item>
class FoldedList {
 public:
  // Half of the memory is for the moment when the list grows.
  explicit FoldedList(uint64_t memory) : most_(std::max<uint64_t>(memory / 2 / sizeof(Item), kFewest)) {}

  void clear() {
    items_.clear();
    limit_ = std::min(most_, kFirstLimit);
  }
  // False if there are too many different ones. The item is taken all the same.
  bool add(const Item& item) {
    items_.push_back(item);
    if (items_.size() < limit_) return true;
    fold();
    const bool fits = 2 * items_.size() <= most_;
    limit_ = std::max(limit_, fits ? std::min(most_, 4 * items_.size()) : 2 * items_.size());
    return fits;
  }
  void fold() {
    std::ranges::sort(items_, [](const Item& a, const Item& b) { return a.key() < b.key(); });
    size_t size = 0;
    for (size_t i = 0; i < items_.size(); ++i) {
      if (size != 0 && items_[size - 1].key() == items_[i].key()) {
        items_[size - 1].add(items_[i]);
      } else {
        items_[size++] = items_[i];
      }
    }
    items_.resize(size);
  }
  // In the order of their keys, after fold().
  std::span<const Item> all() const { return items_; }

 private:
  static constexpr size_t kFewest = 64;
  static constexpr size_t kFirstLimit = 1 << 16;

  size_t most_;
  size_t limit_ = 0;
  std::vector<Item> items_;
};

}  // namespace maskfile::verify
