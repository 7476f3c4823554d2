#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "crypto/block.h"

namespace maskfile {

// A whole number of up to kBits bits, with the few operations that FF1 needs on long values. Unlike OpenSSL's
// BIGNUM it lives in place, so a column of them allocates nothing. Overflow throws.
// Gain: FF1's arithmetic on 40 characters takes a third of BIGNUM's time; on 200 it takes about the same.
class Natural {
 public:
  static constexpr size_t kBits = 1664;

  Natural() = default;
  explicit Natural(Uint128 number);
  static Natural power(uint32_t radix, size_t exponent);

  // Big-endian, with leading zeros. The number must fit.
  void read(std::span<const uint8_t> bytes);
  void write(std::span<uint8_t> bytes) const;
  // The lowest 128 bits.
  Uint128 low() const { return Uint128{limb(1)} << 64 | limb(0); }
  size_t bit_width() const;

  void multiply_add(uint64_t factor, uint64_t addend);
  void multiply_by_power(uint32_t radix, size_t exponent);
  // Both return the remainder.
  uint64_t divide(uint64_t divisor);
  Natural divide_by_power(uint32_t radix, size_t exponent);
  // Leaves the remainder alone.
  void reduce(uint32_t radix, size_t exponent);

  Natural& operator+=(const Natural& other);
  // `other` must not be greater.
  Natural& operator-=(const Natural& other);
  bool operator<(const Natural& other) const;

 private:
  uint64_t limb(size_t i) const { return i < size_ ? limbs_[i] : 0; }
  void push(uint64_t carry);
  void trim();

  size_t size_ = 0;  // limbs in use, the highest of which is not 0
  std::array<uint64_t, kBits / 64> limbs_;
};

}  // namespace maskfile
