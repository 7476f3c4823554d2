#include <algorithm>

#include "algorithms/choosing/keyed_choice.h"
#include "api/algorithm.h"
#include "crypto/hex.h"

namespace maskfile::algorithms {
namespace {

constexpr size_t kDigestHexDigits = 2 * sizeof(Block);

class HashMasker final : public Cloneable<HashMasker> {
 public:
  explicit HashMasker(Setup& setup) : choice_(setup.key()), length_(setup.integer("length")) {}

  void mask(const Batch& batch, Results& results) override {
    const std::span<const Block> digests = choice_.digest(batch.values, Case::kExact);
    const size_t head = std::min(length_, kDigestHexDigits);
    for (size_t i = 0; i < batch.size(); ++i)
      write_hex(digests[i].data(), head, results.allocate(i, length_));
    if (head == length_) return;
    const std::span<const Block> tails = choice_.more(digests, 1);
    for (size_t i = 0; i < batch.size(); ++i)
      write_hex(tails[i].data(), length_ - head, results.data(i) + head);
  }

 private:
  KeyedChoice choice_;
  size_t length_;
};

}  // namespace

Algorithm hash_algorithm() {
  return {
      .name = "hash",
      .summary = "A keyed digest in lower-case hex",
      .details =
          "Takes any text. Case counts, so `Ida` and `IDA` differ. A shorter digest is the start of a longer "
          "one. Expect the first duplicate among about 4^`length` distinct values: 65,000 at a length of 8, "
          "four billion at 16.",
      .construction =
          "The AES-CMAC of the value in NFC, in hex. Past 32 digits it goes on with the AES-CMAC of the "
          "bytes FE 01 and that first tag.",
      .visible = "Which values are equal.",
      .options = {{.name = "length",
                   .type = OptionType::kInteger,
                   .summary = "Hex digits in the result",
                   .default_json = "32",
                   .min = 1,
                   .max = 2 * kDigestHexDigits}},
      .example = {R"({"algorithm": "hash", "length": 16})", "Ida Fenn", "10b7f60b0ff80b40"},
      .keyed = true,
      .marks = kUncuttable,
      .make = make_masker<HashMasker>,
  };
}

}  // namespace maskfile::algorithms
