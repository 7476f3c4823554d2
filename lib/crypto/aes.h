#pragma once

#include <memory>
#include <optional>
#include <span>

#include "crypto/block.h"
#include "crypto/vector_aes.h"

struct evp_cipher_ctx_st;

namespace maskfile {

// The bare block cipher, on which the modes of this folder are built. Many blocks at once cost far less
// each, so they all hand it a block from each value of a column. One per worker; a copy has the same key.
class Aes {
 public:
  // 16, 24 or 32 bytes.
  explicit Aes(std::span<const uint8_t> key);
  Aes(const Aes& other);
  Aes& operator=(const Aes&) = delete;

  // Each block on its own. `out` may be `in`.
  void encrypt(const Block* in, Block* out, size_t count);
  void encrypt(std::span<Block> blocks) { encrypt(blocks.data(), blocks.data(), blocks.size()); }
  Block encrypted(Block block) {
    encrypt(&block, &block, 1);
    return block;
  }

 private:
  struct FreeContext {
    void operator()(evp_cipher_ctx_st* context) const;
  };

  // One or the other.
  std::optional<VectorAes> vector_;
  std::unique_ptr<evp_cipher_ctx_st, FreeContext> context_;
};

}  // namespace maskfile
