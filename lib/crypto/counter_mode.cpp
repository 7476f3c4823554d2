#include "crypto/counter_mode.h"

#include <openssl/evp.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "crypto/library.h"

namespace maskfile {

void apply_counter_mode(const Key& key, uint64_t nonce, std::span<char> bytes) {
  constexpr size_t kMostAtOnce = size_t{1} << 30;
  openssl::start();
  std::array<uint8_t, 16> counter{};
  std::memcpy(counter.data(), &nonce, sizeof nonce);
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(EVP_CIPHER_CTX_new(),
                                                                                EVP_CIPHER_CTX_free);
  openssl::require(context && EVP_EncryptInit_ex(context.get(), EVP_aes_256_ctr(), nullptr, key.data(),
                                                 counter.data()) == 1,
                   "run AES-CTR");
  for (size_t at = 0; at < bytes.size(); at += kMostAtOnce) {
    auto* const piece = reinterpret_cast<uint8_t*>(bytes.data() + at);
    int size = static_cast<int>(std::min(bytes.size() - at, kMostAtOnce));
    openssl::require(EVP_EncryptUpdate(context.get(), piece, &size, piece, size) == 1, "run AES-CTR");
  }
}

}  // namespace maskfile
