#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "verify/search/items.h"
#include "verify/storage/partitions.h"
#include "verify/text/split_text.h"

namespace maskfile::verify {

// Inside longer text, a value is known by this many of its first words.
inline constexpr size_t kMostWords = 12;
// The index knows how far an original goes up to this many gaps between letters.
inline constexpr size_t kKnownGaps = 2;

// All the originals, and three quick ways to tell that a phrase is none of them: no original has so many
// letters and digits, none goes on after these words, or a Bloom filter lacks its stem. Only the filter's
// size depends on the memory, and what it lets through wrongly is sorted out later, so the findings do not.
class OriginalIndex {
 public:
  explicit OriginalIndex(SpillStore& store) : originals_(store) {}

  // While the originals are read, on any thread.
  Partitions<Original>& originals() { return originals_; }
  void add_shape(const Phrase& phrase) { set(shapes_[shape_row(phrase)], shape_bit(phrase)); }
  void add_beginning(uint64_t hash) { set(beginnings_[beginning_word(hash)], beginning_bit(hash)); }

  // Between the two files.
  void build_filter(uint64_t memory, size_t threads);

  bool has_shape(const Phrase& phrase) const {
    return (shapes_[shape_row(phrase)].load(std::memory_order_relaxed) & shape_bit(phrase)) != 0;
  }
  // Then so has every phrase that starts with it.
  bool has_too_many_letters(const Phrase& phrase) const {
    return shape_row(phrase) > last_shape_rows_[shape_row(phrase) % 2];
  }
  bool may_go_on(uint64_t hash) const {
    return (beginnings_[beginning_word(hash)].load(std::memory_order_relaxed) & beginning_bit(hash)) != 0;
  }
  void prefetch_stem(uint64_t hash) const { __builtin_prefetch(&filter_[hash >> filter_shift_]); }
  bool may_have_stem(uint64_t hash) const {
    const uint64_t bits = filter_bits(hash);
    return (filter_[hash >> filter_shift_] & bits) == bits;
  }

  // After the masked file.
  void drop_filter() { filter_ = std::vector<uint64_t>(); }

 private:
  static constexpr int kBeginningWordBits = 18;

  static size_t shape_row(const Phrase& phrase) {
    return std::min(phrase.letters(), 63U) * 2 + (is_digit(phrase.symbols[0]) ? 1 : 0);
  }
  static uint64_t shape_bit(const Phrase& phrase) { return uint64_t{1} << std::min(phrase.digits, 63U); }
  static size_t beginning_word(uint64_t hash) { return (hash ^ hash << 54) >> (64 - kBeginningWordBits); }
  static uint64_t beginning_bit(uint64_t hash) { return uint64_t{1} << stem_of(hash) % 64; }
  static uint64_t filter_bits(uint64_t hash) {
    const uint64_t stem = stem_of(hash);
    const auto bit = [stem](int shift) { return uint64_t{1} << (stem >> shift) % 64; };
    return bit(0) | bit(6) | bit(12) | bit(18);
  }
  // Writing to a word that other cores read is slow, and the bit is nearly always set already.
  static void set(std::atomic<uint64_t>& word, uint64_t bit) {
    if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
  }

  Partitions<Original> originals_;
  std::array<std::atomic<uint64_t>, 128> shapes_{};
  std::array<size_t, 2> last_shape_rows_{};  // for phrases that start with a letter, and with a digit
  std::vector<std::atomic<uint64_t>> beginnings_ =
      std::vector<std::atomic<uint64_t>>(1 << kBeginningWordBits);
  std::vector<uint64_t> filter_;
  int filter_shift_ = 0;
};

}  // namespace maskfile::verify
