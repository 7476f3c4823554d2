#pragma once

#include <cstdint>
#include <span>

#include "crypto/key.h"

namespace maskfile {

// Encrypts or decrypts in place, with AES-256-CTR. No two texts under one key may have the same `nonce`.
void apply_counter_mode(const Key& key, uint64_t nonce, std::span<char> bytes);

}  // namespace maskfile
