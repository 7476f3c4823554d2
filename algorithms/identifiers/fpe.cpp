#include "algorithms/identifiers/fpe_alphabets.h"
#include "algorithms/permuting/permuting_masker.h"

namespace maskfile::algorithms {
namespace {

class FpeMasker final : public PermutingMasker<FpeMasker> {
 public:
  FpeMasker(const Key& key, KeptEnds kept)
      : PermutingMasker(key), keep_first_(kept.first), kept_(kept.both()) {
    shortcut_.emplace(key, UniformDigits::Settings{kept.first, kept.last});
  }

  const Fault* enqueue(const Symbols& symbols) {
    if (symbols.size <= kept_) return &kNothingToMask;
    permuter_.add_symbols(symbols.text(), keep_first_, symbols.size - kept_);
    return nullptr;
  }

  void finish(const Symbols& symbols) {
    permuter_.take_symbols(symbols.part(keep_first_, symbols.size - kept_));
  }

 private:
  size_t keep_first_;
  size_t kept_;
};

std::unique_ptr<Masker> make_fpe(Setup& setup) {
  const KeptEnds kept{static_cast<size_t>(setup.integer("keep_first")),
                      static_cast<size_t>(setup.integer("keep_last"))};
  const std::string& alphabet = setup.text("alphabet");
  if (alphabet == "hex") return make_hex_fpe(setup.key(), kept);
  if (alphabet == "unicode") return make_unicode_fpe(setup.key(), kept);
  return std::make_unique<FpeMasker>(setup.key(), kept);
}

}  // namespace

Algorithm fpe_algorithm() {
  return {
      .name = "fpe",
      .summary = "A digit for each digit and a letter for each letter",
      .details =
          R"(Format-preserving encryption. Case and punctuation stay in place and have no effect on the result, so
`123-45-6789` and `123456789` get the same digits. Every masked character depends on every other letter and digit.
The kept ends count letters and digits only.

A value is invalid if it has a letter, digit or accent outside ASCII (circled letters, braille and private-use
characters count), nothing left to mask, or over 256 characters.

With `"alphabet": "hex"`, hex digits stay hex digits, in the value's case. A leading `0x` or `\x` stays, and any other
letter makes the value invalid.

With `"alphabet": "unicode"`, a letter stays in its script: Latin, Greek, Cyrillic, Armenian, Georgian, Hebrew, Arabic,
Devanagari, Thai, Chinese, Japanese or Korean. Other scripts are invalid. An accented Latin letter becomes another from
the same Windows code pages. A few letters with no peers, such as `ß`, and accents that are saved as separate
characters stay in place. ASCII values get the same results as without the option. A result has as many bytes in
UTF-8 as its value, but an older Asian encoding may lack its characters, which makes it invalid.)",
      .construction =
          R"(The letters and digits between the kept ends spell one number: a digit has radix 10, a letter radix 26
(a is 0), and the first counts most. [*Permute*](security.md#permutations) it below the product of the radices. The
tweak has a byte for each letter and digit of the value: itself in lower case if it is kept, else `#` for a digit and
`@` for a letter.

In `hex`, masked digits with no letter, or with letters of both cases, follow the same steps with radix 6 for a letter.
Otherwise each has radix 16 and `%` in the tweak, and the permutation is repeated until the result has a letter. In
`unicode`, a character's radix is the size of its alphabet in `algorithms/permuting/alphabets.cpp`, and outside ASCII
its part of the tweak is `%` and the first small letter of that alphabet.)",
      .visible =
          "The length, the punctuation, where letters and digits stand, their case, the kept ends, and which "
          "values are equal. In `hex`, only whether there are letters, unless they mix cases. In `unicode`, "
          "also each character's alphabet.",
      .options = {{.name = "keep_first",
                   .type = OptionType::kInteger,
                   .summary = "Letters and digits left as they are at the start",
                   .default_json = "0",
                   .max = kLongestPermuted},
                  {.name = "keep_last",
                   .type = OptionType::kInteger,
                   .summary = "Letters and digits left as they are at the end",
                   .default_json = "0",
                   .max = kLongestPermuted},
                  {.name = "alphabet",
                   .summary = "Which characters are masked, and what they may become",
                   .default_json = R"("ascii")",
                   .choices = {"ascii", "hex", "unicode"}}},
      .example = {R"("fpe")", "Ab-123-45-6789", "Os-460-68-3253"},
      .keyed = true,
      .one_to_one = true,
      .reversible = true,
      .make = make_fpe,
  };
}

}  // namespace maskfile::algorithms
