#include "crypto/aes.h"

#include <openssl/evp.h>

#include <algorithm>

#include "crypto/library.h"

namespace maskfile {
namespace {

const EVP_CIPHER* ecb_cipher(size_t key_size) {
  static const std::array<const EVP_CIPHER*, 3> ciphers{EVP_CIPHER_fetch(nullptr, "AES-128-ECB", nullptr),
                                                        EVP_CIPHER_fetch(nullptr, "AES-192-ECB", nullptr),
                                                        EVP_CIPHER_fetch(nullptr, "AES-256-ECB", nullptr)};
  const bool known = key_size == 16 || key_size == 24 || key_size == 32;
  return known ? ciphers[key_size / 8 - 2] : nullptr;
}

EVP_CIPHER_CTX* new_cipher_context() {
  openssl::start();
  EVP_CIPHER_CTX* context = EVP_CIPHER_CTX_new();
  openssl::require(context != nullptr, "make a cipher");
  return context;
}

}  // namespace

Aes::Aes(std::span<const uint8_t> key) {
  if (key.size() == VectorAes::kKeySize && VectorAes::is_available()) {
    vector_.emplace(key.first<VectorAes::kKeySize>());
    return;
  }
  context_.reset(new_cipher_context());
  const EVP_CIPHER* cipher = ecb_cipher(key.size());
  openssl::require(cipher && EVP_EncryptInit_ex2(context_.get(), cipher, key.data(), nullptr, nullptr) == 1,
                   "set up AES");
}

Aes::Aes(const Aes& other) : vector_(other.vector_) {
  if (vector_) return;
  context_.reset(new_cipher_context());
  openssl::require(EVP_CIPHER_CTX_copy(context_.get(), other.context_.get()) == 1, "copy a cipher");
}

void Aes::FreeContext::operator()(evp_cipher_ctx_st* context) const {
  EVP_CIPHER_CTX_free(context);
}

void Aes::encrypt(const Block* in, Block* out, size_t count) {
  if (vector_) return vector_->encrypt(in, out, count);
  constexpr size_t kMostInACall = size_t{1} << 24;  // OpenSSL counts bytes in an int
  for (size_t done = 0; done < count; done += kMostInACall) {
    const int size = static_cast<int>(std::min(count - done, kMostInACall) * sizeof(Block));
    int written = 0;
    const int status = EVP_EncryptUpdate(context_.get(), reinterpret_cast<uint8_t*>(out + done), &written,
                                         reinterpret_cast<const uint8_t*>(in + done), size);
    openssl::require(status == 1 && written == size, "encrypt");
  }
}

}  // namespace maskfile
