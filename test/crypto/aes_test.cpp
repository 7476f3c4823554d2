#include "crypto/aes.h"

#include <openssl/evp.h>

#include <cstring>
#include <random>
#include <vector>

#include "support/catch.h"

namespace maskfile::test {
namespace {

TEST_CASE("AES-256 agrees with OpenSSL for any number of blocks, in place and in a copy") {
  std::mt19937 random(1);
  for (size_t count = 1; count <= 50; ++count) {
    std::vector<uint8_t> key(32);
    std::vector<uint8_t> bytes(count * sizeof(Block));
    for (uint8_t& byte : key) byte = random();
    for (uint8_t& byte : bytes) byte = random();
    std::vector<Block> blocks(count);
    std::memcpy(static_cast<void*>(blocks.data()), bytes.data(), bytes.size());

    EVP_CIPHER_CTX* context = EVP_CIPHER_CTX_new();
    int written = 0;
    EVP_EncryptInit_ex2(context, EVP_aes_256_ecb(), key.data(), nullptr, nullptr);
    EVP_EncryptUpdate(context, bytes.data(), &written, bytes.data(), static_cast<int>(bytes.size()));
    EVP_CIPHER_CTX_free(context);

    const Aes original(key);
    Aes(original).encrypt(blocks);
    CHECK(std::memcmp(blocks.data(), bytes.data(), bytes.size()) == 0);
  }
}

}  // namespace
}  // namespace maskfile::test
