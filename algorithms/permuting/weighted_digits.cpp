#include "algorithms/permuting/weighted_digits.h"

namespace maskfile::algorithms {

WeightedDigits::WeightedDigits(std::span<const int> weights, int modulus)
    : modulus_(modulus), terms_(weights.size()) {
  const auto table = std::make_shared<std::vector<Counts>>((weights.size() + 1) * modulus_);
  counts_ = table;
  (*table)[weights.size() * modulus_].back() = 1;  // the empty ending
  for (size_t place = weights.size(); place-- > 0;) {
    const int weight = weights[place] % modulus + modulus;
    for (int digit = 0; digit < 10; ++digit)
      terms_[place][digit] = static_cast<uint16_t>(digit * weight % modulus);
    for (uint32_t remainder = 0; remainder < modulus_; ++remainder) {
      Counts& below = (*table)[place * modulus_ + remainder];
      for (size_t digit = 0; digit < 10; ++digit) {
        below[digit + 1] = below[digit] + counts(place + 1, after(remainder, place, digit)).back();
      }
    }
  }
}

uint32_t WeightedDigits::remainder_of(std::string_view digits) const {
  uint32_t sum = 0;
  for (size_t place = 0; place < terms_.size(); ++place) sum += terms_[place][digits[place] - '0'];
  return sum % modulus_;
}

bool WeightedDigits::enqueue(std::string_view digits, std::string_view kept, Permuter& permuter) {
  uint32_t remainder = remainder_of(digits);
  const Uint128 size = counts(0, remainder).back();
  if (size < 2) return false;
  tweak_ = kept;
  for (const uint32_t byte : {uint32_t{':'}, remainder >> 8, remainder})
    tweak_.push_back(static_cast<char>(byte));

  Uint128 rank = 0;
  for (size_t place = 0; place < terms_.size(); ++place) {
    const size_t digit = digits[place] - '0';
    rank += counts(place, remainder)[digit];
    remainder = after(remainder, place, digit);
  }
  permuter.add_number(rank, size, tweak_);
  return true;
}

void WeightedDigits::finish(std::span<char> digits, Permuter& permuter) const {
  uint32_t remainder = remainder_of({digits.data(), digits.size()});
  Uint128 rank = permuter.take_number();
  for (size_t place = 0; place < terms_.size(); ++place) {
    const Counts& below = counts(place, remainder);
    size_t digit = 0;
    for (size_t next = 1; next < 10; ++next) digit += below[next] <= rank;
    digits[place] = static_cast<char>('0' + digit);
    rank -= below[digit];
    remainder = after(remainder, place, digit);
  }
}

}  // namespace maskfile::algorithms
