#include <vector>

#include "algorithms/identifiers/base32.h"
#include "api/algorithm.h"
#include "crypto/siv.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNotOurToken{"it is not a token made with this key and scope",
                             "use the key and the format file that masked this file"};

class TokenizeMasker final : public Cloneable<TokenizeMasker> {
 public:
  explicit TokenizeMasker(Setup& setup)
      : siv_(subkey(setup.key(), "siv mac"), subkey(setup.key(), "siv counter")) {}

  void mask(const Batch& batch, Results& results) override {
    const std::span<const std::string_view> sealed = siv_.seal(batch.values);
    for (size_t i = 0; i < batch.size(); ++i)
      write_base32(sealed[i], results.allocate(i, base32_size(sealed[i].size())));
  }

  void unmask(const Batch& batch, Results& results) override {
    arena_.clear();
    sealed_.resize(batch.size());
    for (size_t i = 0; i < batch.size(); ++i) sealed_[i] = read_base32(batch.values[i], arena_);
    const std::span<const std::string_view> texts = siv_.open(sealed_);
    for (size_t i = 0; i < batch.size(); ++i)
      texts[i].empty() ? results.reject(i, kNotOurToken) : results.set(i, texts[i]);
  }

 private:
  Siv siv_;
  Arena arena_;
  std::vector<std::string_view> sealed_;
};

}  // namespace

Algorithm tokenize_algorithm() {
  return {
      .name = "tokenize",
      .summary = "A reversible token for any text",
      .details =
          "Takes any text exactly as it is: case counts, and so does the way an accent was saved. A token "
          "has 26 characters, and about 1.6 more for each byte of the value. `unmask` refuses a token that "
          "was changed, or made with another key or scope.",
      .construction =
          "AES-SIV (RFC 5297) of the value's UTF-8 bytes, with no associated data. Its 512-bit key is the "
          "[subkeys](security.md#key-derivation) `siv mac` and `siv counter`. The tag and the ciphertext are "
          "written in lower-case base32 (RFC 4648) without padding.",
      .visible = "The length in bytes, and which values are equal.",
      .example = {R"("tokenize")", "Zoë", "so7utaox7iam6awxesbhuzsczahabwhh"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_masker<TokenizeMasker>,
  };
}

}  // namespace maskfile::algorithms
