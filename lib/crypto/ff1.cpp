// FF1 turns a string of digits into another of the same length, one to one. It cuts the string into two
// halves, and ten times adds to one half a number that AES makes from the other. Subtracting undoes it.
//
// Each of the ten rounds takes a CBC-MAC of a header P, the tweak, the round's number and one half of the
// value, and adds it to the other half. All but the last bytes of that message are the same in every round,
// so they are chained once, into a lane's `base`; the header's share is even kept from value to value. While
// a half fits a word, a round is then one block, and one cipher call does it for hundreds of values.
//
// The halves never swap here: even rounds change the left one and odd rounds the right, which comes to the
// same after ten.
//
// What must stay true: every path gives the standard's result, whatever else is in the batch. The tests hold
// them to NIST's samples and to a naive FF1.

#include "crypto/ff1.h"

#include <algorithm>

namespace maskfile {
namespace {

constexpr size_t blocks_for(size_t bytes) {
  return (bytes + sizeof(Block) - 1) / sizeof(Block);
}

// Between a number and its halves.

void split_halves(uint64_t value, const Ff1Shape& shape, Ff1Halves& halves) {
  const uint64_t modulus = shape.word_modulus[1];
  const uint64_t estimate = multiply_high(value, shape.reciprocal[1]);
  const uint64_t left = estimate + (value - estimate * modulus >= modulus);
  halves = {left, value - left * modulus};
}

void split_halves(Uint128 value, const Ff1Shape& shape, Ff1Halves& halves) {
  const Uint128 modulus = shape.modulus[1].low();
  const Uint128 left = value / modulus;
  halves = {static_cast<uint64_t>(left), static_cast<uint64_t>(value - left * modulus)};
}

void split_halves(const Natural& value, const Ff1Shape& shape, std::array<Natural, 2>& halves) {
  halves[0] = value;
  halves[1] = halves[0].divide_by_power(shape.radix, shape.half_length[1]);
}

void join_halves(const Ff1Halves& halves, const Ff1Shape& shape, uint64_t& value) {
  value = halves[0] * shape.word_modulus[1] + halves[1];
}

void join_halves(const Ff1Halves& halves, const Ff1Shape& shape, Uint128& value) {
  value = halves[0] * shape.modulus[1].low() + halves[1];
}

void join_halves(const std::array<Natural, 2>& halves, const Ff1Shape& shape, Natural& value) {
  value = halves[0];
  value.multiply_by_power(shape.radix, shape.half_length[1]);
  value += halves[1];
}

// One round's change to a half, from the cipher's output.

template <Direction kDirection>
uint64_t mix_narrow(uint64_t half, const Block& output, const Ff1Shape& shape, unsigned side) {
  const uint64_t modulus = shape.word_modulus[side];
  const uint64_t noise = half_of(output, 0);
  // The estimated quotient is at most one too small.
  const uint64_t term = reduce_once(noise - multiply_high(noise, shape.reciprocal[side]) * modulus, modulus);
  return add_term<kDirection>(half, term, modulus);
}

template <Direction kDirection>
uint64_t mix_wide(uint64_t half, const Block& output, const Ff1Shape& shape, unsigned side) {
  const uint64_t modulus = shape.word_modulus[side];
  const Uint128 noise = to_number(output) >> 8 * (sizeof(Block) - shape.noise_bytes);
  if ((modulus & (modulus - 1)) == 0) {
    const auto term = static_cast<uint64_t>(noise);
    return (kDirection == Direction::kForward ? half + term : half - term) & (modulus - 1);
  }
  if (kDirection == Direction::kForward) return static_cast<uint64_t>((noise + half) % modulus);
  const auto term = static_cast<uint64_t>(noise % modulus);
  return half - term + (half < term ? modulus : 0);
}

template <Direction kDirection>
void mix_long(Natural& half, const Block* outputs, const Ff1Shape& shape, unsigned side) {
  Natural term;
  term.read({reinterpret_cast<const uint8_t*>(outputs), shape.noise_bytes});
  if (kDirection == Direction::kForward) {
    half += term;
  } else {
    term.reduce(shape.radix, shape.half_length[side]);
    half += shape.modulus[side];
    half -= term;
  }
  half.reduce(shape.radix, shape.half_length[side]);
}

template <Direction kDirection, bool kNarrow, class Lane>
void run_word_rounds(std::span<Lane> lanes, Aes& aes) {
  std::array<Block, kFf1Tile> inputs;
  std::array<Block, kFf1Tile> outputs;
  const auto prepare = [](const Lane& lane, const Ff1Shape& shape, unsigned round, uint64_t half,
                          Block& input) {
    if constexpr (kNarrow) {
      const uint64_t ending = uint64_t{round} << 8 * shape.half_bytes | half;
      store_word<std::endian::big>(half_of(lane.base, 1) ^ ending, input.data() + 8);
    } else {
      input = to_block(to_number(lane.base) ^ (Uint128{round} << 8 * shape.half_bytes | half));
    }
  };

  constexpr unsigned kFirst = ff1_round_at(kDirection, 0);
  for (size_t i = 0; i < lanes.size(); ++i) {
    inputs[i] = lanes[i].base;
    prepare(lanes[i], *lanes[i].shape, kFirst, lanes[i].halves[1 - kFirst % 2], inputs[i]);
  }
  for (unsigned step = 0; step < kFf1Rounds; ++step) {
    aes.encrypt(inputs.data(), outputs.data(), lanes.size());
    const unsigned side = ff1_round_at(kDirection, step) % 2;
    const unsigned next_round = ff1_round_at(kDirection, (step + 1) % kFf1Rounds);
    for (size_t i = 0; i < lanes.size(); ++i) {
      Lane& lane = lanes[i];
      const Ff1Shape& shape = *lane.shape;
      const uint64_t half = kNarrow ? mix_narrow<kDirection>(lane.halves[side], outputs[i], shape, side)
                                    : mix_wide<kDirection>(lane.halves[side], outputs[i], shape, side);
      lane.halves[side] = half;
      prepare(lane, shape, next_round, half, inputs[i]);
    }
  }
}

// The common case, where a tile's values are all of one short shape. False, with nothing done, in any other.
template <class Lane>
bool try_vector_rounds(std::span<Lane> lanes, Direction direction, Aes& aes,
                       std::vector<Ff1Columns>& scratch) {
  const Ff1Shape* const shape = lanes[0].shape;
  if (shape->word_modulus[1] > Ff1Columns::kLargestModulus) return false;
  scratch.resize(1);
  Ff1Columns& columns = scratch[0];
  columns.count = lanes.size();
  for (size_t i = 0; i < lanes.size(); ++i) {
    if (lanes[i].shape != shape) return false;
    columns.set(i, lanes[i].base, lanes[i].halves);
  }
  run_ff1_columns(columns, *shape, direction, aes);
  for (size_t i = 0; i < lanes.size(); ++i) lanes[i].halves = columns.halves_of(i);
  return true;
}

template <Direction kDirection, class Lane>
void run_long_round(std::span<Lane> lanes, unsigned round, Aes& aes, CbcBatch& chains,
                    std::vector<Block>& noise) {
  const unsigned side = round % 2;
  chains.clear();
  for (const Lane& lane : lanes) {
    const size_t half_bytes = lane.shape->half_bytes;
    const size_t blocks = blocks_for(1 + half_bytes);
    uint8_t* half = chains.add(lane.base, blocks) + blocks * sizeof(Block) - half_bytes;
    half[-1] = static_cast<uint8_t>(round);
    lane.halves[1 - side].write({half, half_bytes});
  }
  const std::span<const Block> macs = chains.run(aes);

  // A lane's noise is its MAC, then the encryptions of the MAC plus 1, 2 and so on. The first place is
  // encrypted with the rest and then overwritten, which is cheaper than a gap.
  noise.clear();
  for (size_t i = 0; i < lanes.size(); ++i) {
    for (size_t j = 0; j < blocks_for(lanes[i].shape->noise_bytes); ++j) {
      noise.push_back(macs[i]);
      noise.back().back() ^= static_cast<uint8_t>(j);
    }
  }
  aes.encrypt(noise);
  Block* outputs = noise.data();
  for (size_t i = 0; i < lanes.size(); ++i) {
    outputs[0] = macs[i];
    mix_long<kDirection>(lanes[i].halves[side], outputs, *lanes[i].shape, side);
    outputs += blocks_for(lanes[i].shape->noise_bytes);
  }
}

}  // namespace

Ff1Shape::Ff1Shape(uint32_t numeral_radix, size_t numerals)
    : radix(numeral_radix), length(numerals), half_length{length / 2, length - length / 2} {
  for (const int side : {0, 1}) {
    modulus[side] = Natural::power(radix, half_length[side]);
    word_modulus[side] = static_cast<uint64_t>(modulus[side].low());
    reciprocal[side] = UINT64_MAX / std::max<uint64_t>(word_modulus[side], 1);
  }
  Natural largest = modulus[1];
  largest -= Natural(1);
  half_bytes = (largest.bit_width() + 7) / 8;
  noise_bytes = (half_bytes + 3) / 4 * 4 + 4;
}

template <class Number>
[[gnu::noinline]] Ff1Shape& Ff1<Number>::shape_for(uint32_t radix, size_t length, size_t tweak_size) {
  Ff1Shape& shape = shapes_.try_emplace(uint64_t{length} << 32 | radix, radix, length).first->second;
  if (shape.tweak_size != tweak_size) {
    Block header;
    store_word<std::endian::big>(radix << 8 | kFf1Rounds, &header[3]);
    header[0] = header[2] = 1;
    header[1] = 2;
    header[7] = static_cast<uint8_t>(shape.half_length[0]);
    store_word<std::endian::big>(uint64_t{length} << 32 | tweak_size, &header[8]);
    shape.header = aes_.encrypted(header);
    shape.tweak_size = tweak_size;
  }
  return shape;
}

template <class Number>
[[gnu::noinline]] std::string_view Ff1<Number>::chain_later(std::string_view tweak, size_t blocks) {
  if (chained_lanes_.empty()) chains_.clear();
  chained_lanes_.push_back(queued_ - 1);
  const size_t taken = std::min(tweak.size(), blocks * sizeof(Block));
  std::memcpy(chains_.add(latest_shape_->header, blocks), tweak.data(), taken);
  return tweak.substr(taken);
}

template <class Number>
void Ff1<Number>::add(uint32_t radix, size_t length, std::string_view tweak, const Number& value,
                      const Number& last) {
  if (!latest_shape_ || latest_shape_->radix != radix || latest_shape_->length != length ||
      latest_shape_->tweak_size != tweak.size()) [[unlikely]] {
    latest_shape_ = &shape_for(radix, length, tweak.size());
  }
  const Ff1Shape& shape = *latest_shape_;
  if (queued_ == lanes_.size()) [[unlikely]] {
    lanes_.emplace_back();
  }
  Lane& lane = lanes_[queued_];
  lane.shape = &shape;
  lane.index = queued_++;
  lane.last = last;
  split_halves(value, shape, lane.halves);

  // The blocks that hold only tweak and padding are chained later, for the whole queue.
  const size_t varying = 1 + shape.half_bytes;
  const size_t constant_blocks = blocks_for(tweak.size() + varying) - (kLong ? blocks_for(varying) : 1);
  BlockWords start{load_word<std::endian::little>(&shape.header[0]),
                   load_word<std::endian::little>(&shape.header[8])};
  if (constant_blocks != 0) [[unlikely]] {
    tweak = chain_later(tweak, constant_blocks);
    start = {};
  }
  const BlockWords rest = load_partial_block(tweak.data(), tweak.size());
  store_word<std::endian::little>(start.low ^ rest.low, &lane.base[0]);
  store_word<std::endian::little>(start.high ^ rest.high, &lane.base[8]);
}

template <class Number>
template <Direction kDirection>
void Ff1<Number>::run_rounds(std::span<Lane> lanes) {
  if constexpr (kLong) {
    for (unsigned step = 0; step < kFf1Rounds; ++step) {
      run_long_round<kDirection>(lanes, ff1_round_at(kDirection, step), aes_, chains_, blocks_);
    }
  } else if constexpr (std::is_same_v<Number, Uint128>) {
    run_word_rounds<kDirection, false>(lanes, aes_);
  } else if (!try_vector_rounds(lanes, kDirection, aes_, columns_)) {
    run_word_rounds<kDirection, true>(lanes, aes_);
  }
}

template <class Number>
std::span<const Number> Ff1<Number>::run(Direction direction) {
  if (!chained_lanes_.empty()) {
    const std::span<const Block> states = chains_.run(aes_);
    for (size_t j = 0; j < states.size(); ++j) {
      Block& base = lanes_[chained_lanes_[j]].base;
      base = exclusive_or(base, states[j]);
    }
    chained_lanes_.clear();
  }

  results_.resize(queued_);
  while (queued_ != 0) {
    size_t walking = 0;
    for (size_t begin = 0; begin < queued_; begin += kFf1Tile) {
      const std::span<Lane> tile(&lanes_[begin], std::min(kFf1Tile, queued_ - begin));
      if (direction == Direction::kForward) {
        run_rounds<Direction::kForward>(tile);
      } else {
        run_rounds<Direction::kBackward>(tile);
      }
      for (const Lane& lane : tile) {
        Number& result = results_[lane.index];
        join_halves(lane.halves, *lane.shape, result);
        if (lane.last < result) lanes_[walking++] = lane;
      }
    }
    queued_ = walking;
  }
  return results_;
}

template <class Number>
void Ff1<Number>::permute_uniform(uint32_t radix, size_t length, std::span<const Block> tweaks,
                                  size_t tweak_size, std::span<Ff1Halves> values,
                                  Direction direction) requires std::is_same_v<Number, uint64_t> {
  const Ff1Shape& shape = shape_for(radix, length, tweak_size);
  columns_.resize(1);
  Ff1Columns& columns = columns_[0];
  for (size_t begin = 0; begin < values.size(); begin += kFf1Tile) {
    const size_t count = columns.count = std::min(kFf1Tile, values.size() - begin);
    for (size_t i = 0; i < count; ++i) columns.blocks[i] = exclusive_or(shape.header, tweaks[begin + i]);
    if (tweak_size + 1 + shape.half_bytes > sizeof(Block)) aes_.encrypt({columns.blocks.data(), count});
    for (size_t i = 0; i < count; ++i) columns.set(i, columns.blocks[i], values[begin + i]);
    run_ff1_columns(columns, shape, direction, aes_);
    for (size_t i = 0; i < count; ++i) values[begin + i] = columns.halves_of(i);
  }
}

template class Ff1<uint64_t>;
template class Ff1<Uint128>;
template class Ff1<Natural>;

}  // namespace maskfile
