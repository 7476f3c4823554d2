#pragma once

#include <array>
#include <span>

#include "crypto/block.h"

namespace maskfile {

// AES-256 with x86-64's VAES instructions, which take two blocks at once. OpenSSL 3.0 takes one.
class VectorAes {
 public:
  static constexpr size_t kKeySize = 32;

  // Does this CPU have the instructions?
  static bool is_available();

  explicit VectorAes(std::span<const uint8_t, kKeySize> key);

  // As in Aes.
  void encrypt(const Block* in, Block* out, size_t count) const;

 private:
  std::array<Block, 15> round_keys_;
};

}  // namespace maskfile
