#pragma once

#include <array>
#include <cstdint>

#include "crypto/aes.h"

namespace maskfile {

struct Ff1Shape;

// The numbers that the left and right halves of a value spell.
using Ff1Halves = std::array<uint64_t, 2>;

inline constexpr unsigned kFf1Rounds = 10;
// So many values and their blocks stay in the first-level cache through all the rounds.
inline constexpr size_t kFf1Tile = 256;

constexpr unsigned ff1_round_at(Direction direction, unsigned step) {
  return direction == Direction::kForward ? step : kFf1Rounds - 1 - step;
}

// Values of one shape, laid out for SIMD. Entries past `count` are worked on too, and mean nothing.
struct Ff1Columns {
  // Four times a half must fit 32 bits.
  static constexpr uint64_t kLargestModulus = 1 << 30;

  void set(size_t i, const Block& base, const Ff1Halves& value) {
    for (const size_t side : {0, 1}) {
      bases[side][i] = load_word<std::endian::little>(&base[8 * side]);
      halves[side][i] = value[side];
    }
  }
  Ff1Halves halves_of(size_t i) const { return {halves[0][i], halves[1][i]}; }

  alignas(64) std::array<std::array<uint64_t, kFf1Tile>, 2> bases{};  // little-endian
  std::array<std::array<uint64_t, kFf1Tile>, 2> halves{};
  std::array<Block, kFf1Tile> blocks{};
  size_t count = 0;
};

// All ten rounds, with the best instructions that the CPU has.
// Gain: `fpe` on nine digits runs 12% fewer instructions than with scalar rounds. UniformDigits builds on it.
void run_ff1_columns(Ff1Columns& columns, const Ff1Shape& shape, Direction direction, Aes& aes);

}  // namespace maskfile
