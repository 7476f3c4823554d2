#include "algorithms/permuting/uniform_digits.h"

#include <algorithm>

#include "base/utf8.h"
#include "crypto/small_cycle.h"
#include "recognise/checksums.h"

namespace maskfile::algorithms {

std::span<const uint32_t> UniformDigits::permute(const Batch& batch, Results& results, Direction direction) {
  constexpr size_t kFewestWorthALayout = 8;
  if (batch.size() < kFewestWorthALayout || !adopt_layout(batch.values[0])) return {};
  if (indexes_.size() < batch.size()) {
    indexes_.resize(batch.size());
    halves_.resize(batch.size());
    tweaks_.resize(batch.size());
  }
  const size_t count = gather_digits(shuffle_, batch.values, indexes_.data(), halves_.data(), tweaks_.data());
  ff1_.permute_uniform(10, permuted_, {tweaks_.data(), count}, tweak_size_, {halves_.data(), count},
                       direction);
  spread_digits(shuffle_, batch.values, {indexes_.data(), count}, halves_.data(), results);
  return {indexes_.data(), count};
}

bool UniformDigits::adopt_layout(std::string_view model) {
  if (model.size() < DigitShuffle::kShortest || model.size() > DigitShuffle::kLongest ||
      !utf8::is_ascii(model) || std::ranges::any_of(model, is_letter)) {
    return false;
  }
  const size_t digits = std::ranges::count_if(model, is_digit);
  const size_t kept = settings_.keep_first + settings_.keep_last;
  if (digits > sizeof(Block) || digits <= kept) return false;
  // Before an odd number of kept digits, the one that makes up Luhn's sum would be doubled.
  if (settings_.is_card && (digits < kShortestCard || settings_.keep_last % 2 != 0)) return false;
  const size_t changed = digits - kept;
  permuted_ = changed - settings_.is_card;
  if (kPowersOfTen[permuted_] < SmallCycle::kLimit) return false;

  // Where each byte of a value goes.
  std::array<uint8_t, DigitShuffle::kLongest> digit_place;
  std::array<uint8_t, DigitShuffle::kLongest> tweak_place;
  digit_place.fill(DigitShuffle::kNothing);
  tweak_place.fill(DigitShuffle::kNothing);
  shuffle_ = {.size = model.size(), .has_luhn = settings_.is_card};
  tweak_size_ = 0;
  for (size_t at = 0, digit = 0; at < model.size(); ++at) {
    if (!is_digit(model[at])) continue;
    const size_t among_changed = digit++ - settings_.keep_first;
    if (among_changed < changed) {
      const size_t left_half = permuted_ / 2;
      const size_t place = among_changed + (among_changed < left_half ? 8 - left_half : 16 - permuted_);
      digit_place[at] = static_cast<uint8_t>(place % sizeof(Block));
      shuffle_.doubled[digit_place[at]] = (changed - among_changed) % 2 == 0 ? 0xFF : 0;
      if (!settings_.is_card) shuffle_.tweak[tweak_size_++] = '#';
    } else {
      tweak_place[at] = static_cast<uint8_t>(tweak_size_);
      shuffle_.tweak[tweak_size_++] = '0';
    }
  }

  for (size_t w = 0; w < shuffle_.windows.size(); ++w) {
    DigitShuffle::Window& window = shuffle_.windows[w];
    window.to_digits.fill(DigitShuffle::kNothing);
    window.to_tweak.fill(DigitShuffle::kNothing);
    for (size_t place = 0; place < sizeof(Block); ++place) {
      const size_t at = shuffle_.offset(w, place);
      window.least[place] = is_digit(model[at]) ? '0' : model[at];
      window.range[place] = is_digit(model[at]) ? 9 : 0;
      window.from_digits[place] = digit_place[at];
      if (digit_place[at] != DigitShuffle::kNothing) window.to_digits[digit_place[at]] = place;
      if (tweak_place[at] != DigitShuffle::kNothing) window.to_tweak[tweak_place[at]] = place;
    }
  }
  return true;
}

}  // namespace maskfile::algorithms
