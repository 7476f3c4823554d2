#include "algorithms/permuting/digit_shuffle.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/permuting/digit_shuffle.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maskfile::algorithms::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__

size_t gather(const DigitShuffle&, std::span<const std::string_view>, uint32_t*, Ff1Halves*, Block*) {
  return 0;
}
void spread(const DigitShuffle&, std::span<const std::string_view>, std::span<const uint32_t>,
            const Ff1Halves*, Results&) {}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::Full128<uint8_t> kWhole;
constexpr hn::Half<hn::Full128<uint8_t>> kHalf;
constexpr hn::Full128<uint16_t> kTwos;
constexpr hn::Full128<uint32_t> kFours;
constexpr hn::Full128<uint64_t> kEights;
using Bytes = hn::Vec<hn::Full128<uint8_t>>;
using Numbers = hn::Vec<hn::Full128<uint64_t>>;

HWY_INLINE Bytes load(const Block& block) {
  return hn::LoadU(kWhole, block.data());
}

template <bool kShort>
HWY_INLINE Bytes load_window(std::string_view value, size_t window) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(value.data());
  if (kShort) return hn::Combine(kWhole, hn::LoadU(kHalf, bytes + value.size() - 8), hn::LoadU(kHalf, bytes));
  return hn::LoadU(kWhole, bytes + window * (value.size() - 16));
}

// number_of_eight and eight_of_number (digits.h), on both halves at once.

HWY_INLINE Numbers to_numbers(Bytes digits) {
  const auto twos = hn::ShiftRight<8>(hn::Mul(hn::BitCast(kTwos, digits), hn::Set(kTwos, 10 << 8 | 1)));
  const auto fours = hn::ShiftRight<16>(hn::Mul(hn::BitCast(kFours, twos), hn::Set(kFours, 100 << 16 | 1)));
  return hn::Add(hn::MulEven(fours, hn::Set(kFours, 10000)), hn::ShiftRight<32>(hn::BitCast(kEights, fours)));
}

HWY_INLINE Bytes to_digits(Numbers numbers) {
  const Numbers myriads =
      hn::ShiftRight<40>(hn::MulEven(hn::BitCast(kFours, numbers), hn::Set(kFours, 109951163)));
  const Numbers rest = hn::Sub(numbers, hn::MulEven(hn::BitCast(kFours, myriads), hn::Set(kFours, 10000)));
  const auto fours = hn::BitCast(kTwos, hn::Or(myriads, hn::ShiftLeft<32>(rest)));
  const auto hundreds = hn::ShiftRight<3>(hn::MulHigh(fours, hn::Set(kTwos, 5243)));
  const auto units = hn::BitCast(kFours, hn::Sub(fours, hn::Mul(hundreds, hn::Set(kTwos, 100))));
  const auto twos = hn::Or(hundreds, hn::BitCast(kTwos, hn::ShiftLeft<16>(units)));
  const auto tens = hn::MulHigh(twos, hn::Set(kTwos, 6554));
  return hn::BitCast(kWhole,
                     hn::Or(tens, hn::ShiftLeft<8>(hn::Sub(twos, hn::Mul(tens, hn::Set(kTwos, 10))))));
}

// In byte 0, what `now` lacks of the Luhn sum of `before`, modulo 10.
HWY_INLINE Bytes luhn_shortfall(Bytes before, Bytes now, Bytes doubled) {
  static constexpr Block kDoubled{0, 2, 4, 6, 8, 1, 3, 5, 7, 9};
  const auto is_doubled = hn::MaskFromVec(doubled);
  before = hn::IfThenElse(is_doubled, hn::TableLookupBytes(load(kDoubled), before), before);
  now = hn::IfThenElse(is_doubled, hn::TableLookupBytes(load(kDoubled), now), now);
  const Numbers sums = hn::SumsOf8(hn::Sub(hn::Add(before, hn::Set(kWhole, 10)), now));
  const auto sum = hn::BitCast(kTwos, hn::Add(sums, hn::Shuffle01(sums)));
  const auto rest = hn::Sub(sum, hn::Mul(hn::MulHigh(sum, hn::Set(kTwos, 6554)), hn::Set(kTwos, 10)));
  return hn::IfThenElseZero(hn::FirstN(kWhole, 1), hn::BitCast(kWhole, rest));
}

template <bool kShort>
HWY_INLINE Bytes changing_digits(const DigitShuffle& shuffle, std::string_view value) {
  Bytes digits = hn::TableLookupBytesOr0(load_window<kShort>(value, 0), load(shuffle.windows[0].to_digits));
  if (!kShort)
    digits = hn::Or(
        digits, hn::TableLookupBytesOr0(load_window<kShort>(value, 1), load(shuffle.windows[1].to_digits)));
  return hn::And(digits, hn::Set(kWhole, 0x0F));
}

template <bool kShort>
HWY_INLINE size_t gather_windows(const DigitShuffle& shuffle, std::span<const std::string_view> values,
                                 uint32_t* indexes, Ff1Halves* halves, Block* tweaks) {
  const auto is_luhn = hn::FirstN(kWhole, shuffle.has_luhn ? 1 : 0);
  size_t count = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string_view value = values[i];
    if (value.size() != shuffle.size) continue;
    Bytes excess = hn::Zero(kWhole);
    Bytes tweak = load(shuffle.tweak);
    for (size_t w = 0; w < (kShort ? 1 : 2); ++w) {
      const DigitShuffle::Window& window = shuffle.windows[w];
      const Bytes above = hn::Sub(load_window<kShort>(value, w), load(window.least));
      excess = hn::Or(excess, hn::SaturatedSub(above, load(window.range)));
      tweak = hn::Or(tweak, hn::TableLookupBytesOr0(above, load(window.to_tweak)));
    }
    hn::StoreU(to_numbers(hn::IfThenZeroElse(is_luhn, changing_digits<kShort>(shuffle, value))), kEights,
               halves[count].data());
    hn::StoreU(tweak, kWhole, tweaks[count].data());
    indexes[count] = static_cast<uint32_t>(i);
    count += hn::AllTrue(kWhole, hn::Eq(excess, hn::Zero(kWhole)));
  }
  return count;
}

template <bool kShort>
HWY_INLINE void spread_windows(const DigitShuffle& shuffle, std::span<const std::string_view> values,
                               std::span<const uint32_t> indexes, const Ff1Halves* halves, Results& results) {
  for (size_t j = 0; j < indexes.size(); ++j) {
    const std::string_view value = values[indexes[j]];
    Bytes digits = to_digits(hn::LoadU(kEights, halves[j].data()));
    if (shuffle.has_luhn)
      digits = hn::Or(digits,
                      luhn_shortfall(changing_digits<kShort>(shuffle, value), digits, load(shuffle.doubled)));
    const Bytes text = hn::Or(digits, hn::Set(kWhole, '0'));
    auto* const out = reinterpret_cast<uint8_t*>(results.allocate(indexes[j], value.size()));
    for (size_t w = 0; w < (kShort ? 1 : 2); ++w) {
      const Bytes sources = load(shuffle.windows[w].from_digits);
      const Bytes bytes =
          hn::IfThenElse(hn::Eq(sources, hn::Set(kWhole, DigitShuffle::kNothing)),
                         load_window<kShort>(value, w), hn::TableLookupBytesOr0(text, sources));
      if (kShort) {
        hn::StoreU(hn::LowerHalf(kHalf, bytes), kHalf, out);
        hn::StoreU(hn::UpperHalf(kHalf, bytes), kHalf, out + value.size() - 8);
      } else {
        hn::StoreU(bytes, kWhole, out + w * (value.size() - 16));
      }
    }
  }
}

size_t gather(const DigitShuffle& shuffle, std::span<const std::string_view> values, uint32_t* indexes,
              Ff1Halves* halves, Block* tweaks) {
  return shuffle.size <= 16 ? gather_windows<true>(shuffle, values, indexes, halves, tweaks)
                            : gather_windows<false>(shuffle, values, indexes, halves, tweaks);
}

void spread(const DigitShuffle& shuffle, std::span<const std::string_view> values,
            std::span<const uint32_t> indexes, const Ff1Halves* halves, Results& results) {
  shuffle.size <= 16 ? spread_windows<true>(shuffle, values, indexes, halves, results)
                     : spread_windows<false>(shuffle, values, indexes, halves, results);
}

#endif

}  // namespace maskfile::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maskfile::algorithms {

HWY_EXPORT(gather);
HWY_EXPORT(spread);

size_t gather_digits(const DigitShuffle& shuffle, std::span<const std::string_view> values, uint32_t* indexes,
                     Ff1Halves* halves, Block* tweaks) {
  return HWY_DYNAMIC_DISPATCH(gather)(shuffle, values, indexes, halves, tweaks);
}

void spread_digits(const DigitShuffle& shuffle, std::span<const std::string_view> values,
                   std::span<const uint32_t> indexes, const Ff1Halves* halves, Results& results) {
  HWY_DYNAMIC_DISPATCH(spread)(shuffle, values, indexes, halves, results);
}

}  // namespace maskfile::algorithms
#endif
