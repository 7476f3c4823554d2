#include "crypto/key.h"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <algorithm>
#include <initializer_list>
#include <span>

#include "base/error.h"
#include "base/text.h"
#include "crypto/block.h"
#include "crypto/hex.h"
#include "crypto/library.h"

namespace maskfile {
namespace {

constexpr std::string_view kVersionLabel = "maskfile/1";
constexpr size_t kShortestPassphrase = 16;
constexpr size_t kIdBytes = 8;

std::string_view trim_white_space(std::string_view text) {
  constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);
}

Key stretch(std::string_view passphrase) {
  constexpr uint64_t kCost = 1 << 15;
  constexpr uint64_t kBlockSize = 8;
  constexpr uint64_t kMostMemory = 64 << 20;
  openssl::start();
  Key key;
  const auto* salt = reinterpret_cast<const uint8_t*>(kVersionLabel.data());
  openssl::require(EVP_PBE_scrypt(passphrase.data(), passphrase.size(), salt, kVersionLabel.size(), kCost,
                                  kBlockSize, 1, kMostMemory, key.data(), key.size()) == 1,
                   "run scrypt");
  return key;
}

Key hmac_sha256(const Key& key, const void* message, size_t size) {
  openssl::start();
  Key tag;
  openssl::require(EVP_Q_mac(nullptr, "HMAC", nullptr, "SHA2-256", nullptr, key.data(), key.size(),
                             static_cast<const uint8_t*>(message), size, tag.data(), tag.size(), nullptr),
                   "compute an HMAC");
  return tag;
}

// One block of HKDF (RFC 5869) with no salt. OpenSSL's own would limit the length of a scope, by a figure
// that depends on its release.
Key hkdf(const Key& master, std::initializer_list<std::string_view> labels) {
  std::string info;
  for (const std::string_view label : labels) {
    char length[4];
    store_word<std::endian::big>(static_cast<uint32_t>(label.size()), length);
    info.append(length, sizeof length).append(label);
  }
  info.push_back(1);
  return hmac_sha256(hmac_sha256(Key{}, master.data(), master.size()), info.data(), info.size());
}

}  // namespace

MasterKey MasterKey::from_text(std::string_view text, std::string_view origin) {
  text = trim_white_space(text);
  if (text.size() < kShortestPassphrase) {
    throw Error(Status::kUsage, concat("the key in ", origin, " is ", text.empty() ? "empty" : "too short",
                                       "; give 64 hex digits, as `maskfile keygen FILE` writes, or a "
                                       "passphrase of 16 bytes or more"));
  }
  MasterKey key;
  if (text.size() != 2 * key.bytes_.size() || !read_hex(text, key.bytes_.data())) key.bytes_ = stretch(text);
  return key;
}

MasterKey MasterKey::random() {
  openssl::start();
  MasterKey key;
  openssl::require(RAND_priv_bytes(key.bytes_.data(), sizeof key.bytes_) == 1, "draw a random key");
  return key;
}

Key MasterKey::derive(std::string_view algorithm, std::string_view scope) const {
  return hkdf(bytes_, {kVersionLabel, algorithm, scope});
}

std::string MasterKey::id() const {
  // Two labels, where a rule's key has three, so that no algorithm's name can give the same bytes.
  const Key fingerprint = hkdf(bytes_, {kVersionLabel, "key_id"});
  return hex_text(std::span(fingerprint).first(kIdBytes));
}

std::string MasterKey::hex() const {
  return hex_text(bytes_);
}

Key subkey(const Key& key, std::string_view purpose) {
  return hmac_sha256(key, purpose.data(), purpose.size());
}

std::string sha256_hex(std::string_view bytes) {
  openssl::start();
  std::array<uint8_t, 32> digest;
  openssl::require(
      EVP_Q_digest(nullptr, "SHA2-256", nullptr, bytes.data(), bytes.size(), digest.data(), nullptr) == 1,
      "compute SHA-256");
  return hex_text(digest);
}

}  // namespace maskfile
