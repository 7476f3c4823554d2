#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/permuting/permuter.h"

namespace maskfile::algorithms {

// Permutes digits so that their weighted sum keeps its remainder. It numbers the strings that share a
// remainder and permutes those numbers, which works for any weights and modulus, also where no one digit
// could make up the difference, as when a check modulo 11 would have to be 10.
class WeightedDigits {
 public:
  static constexpr size_t kMostWeights = 38;
  static constexpr int kLargestModulus = 1000;

  WeightedDigits(std::span<const int> weights, int modulus);

  // A digit for each weight. The tweak is `kept`, a colon, and the remainder as two bytes. False, with
  // nothing added, if no other digits have that remainder.
  bool enqueue(std::string_view digits, std::string_view kept, Permuter& permuter);
  // `digits` must still hold what was enqueued.
  void finish(std::span<char> digits, Permuter& permuter) const;

 private:
  // Entry d: how many endings from one place on, with one remainder, start with a digit below d.
  using Counts = std::array<Uint128, 11>;

  uint32_t remainder_of(std::string_view digits) const;
  uint32_t after(uint32_t remainder, size_t place, size_t digit) const {
    return reduce_once(remainder + modulus_ - terms_[place][digit], modulus_);
  }
  const Counts& counts(size_t place, uint32_t remainder) const {
    return (*counts_)[place * modulus_ + remainder];
  }

  uint32_t modulus_;
  std::vector<std::array<uint16_t, 10>> terms_;  // by place and digit
  std::shared_ptr<const std::vector<Counts>> counts_;
  std::string tweak_;
};

}  // namespace maskfile::algorithms
