#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/permuting/digit_shuffle.h"
#include "api/masker.h"
#include "crypto/ff1.h"
#include "crypto/key.h"

namespace maskfile::algorithms {

// The shortcut of `fpe` and `card`. Most columns of numbers have one layout, such as 999-99-9999, so all that
// follows from it is worked out once a batch, and the values that share it pass through a few tight loops.
// The results are those of the general path.
// Gain: `fpe` on an SSN runs about 480 instructions, against 1,280 on the general path.
class UniformDigits {
 public:
  struct Settings {
    size_t keep_first = 0;
    size_t keep_last = 0;
    // For a card: the last digit that is not kept makes up Luhn's sum, and the tweak has only kept digits.
    bool is_card = false;
  };

  UniformDigits(const Key& key, const Settings& settings) : settings_(settings), ff1_(key) {}

  // Sets the results of values that are laid out like the first, and returns their indexes in order.
  std::span<const uint32_t> permute(const Batch& batch, Results& results, Direction direction);

 private:
  bool adopt_layout(std::string_view model);

  Settings settings_;
  Ff1<uint64_t> ff1_;
  DigitShuffle shuffle_;
  size_t permuted_ = 0;  // digits
  size_t tweak_size_ = 0;
  std::vector<uint32_t> indexes_;
  std::vector<Ff1Halves> halves_;
  std::vector<Block> tweaks_;
};

}  // namespace maskfile::algorithms
