#include "crypto/sha256.h"

#include <openssl/evp.h>

#include <array>

#include "crypto/hex.h"
#include "crypto/library.h"

namespace maskfile {

Sha256::Sha256() : context_(nullptr, EVP_MD_CTX_free) {
  openssl::start();
  context_.reset(EVP_MD_CTX_new());
  openssl::require(context_ && EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) == 1,
                   "compute SHA-256");
}

void Sha256::add(std::string_view bytes) {
  openssl::require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1, "compute SHA-256");
}

std::string Sha256::finish() {
  std::array<uint8_t, 32> digest{};
  openssl::require(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1, "compute SHA-256");
  return hex_text(digest);
}

}  // namespace maskfile
