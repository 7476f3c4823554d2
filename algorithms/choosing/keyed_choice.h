#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "crypto/cmac.h"

namespace maskfile::algorithms {

enum class Case {
  kExact,   // the text in NFC
  kFolded,  // and with its case folded away
};

// The one way that algorithms make keyed choices: a digest of each text in a column, from which pick() takes
// numbers. Texts are valid UTF-8. Digests stay valid until the next call of digest().
class KeyedChoice {
 public:
  explicit KeyedChoice(const Key& key) : cmac_(key), second_cmac_(cmac_) {}

  // AES-CMAC of each text.
  std::span<const Block> digest(std::span<const std::string_view> texts, Case letter_case);
  // AES-CMAC of each text, the byte 0xFF (which UTF-8 never holds) and its partner, such as its `by`.
  std::span<const Block> digest(std::span<const std::string_view> texts,
                                std::span<const std::string_view> partners, Case letter_case);
  // 128 more bits for each digest, other ones for each `number`: AES-CMAC of the byte 0xFE, `number` and the
  // digest. They stay valid until the next call of either function.
  std::span<const Block> more(std::span<const Block> digests, uint8_t number);

 private:
  std::string_view normal_form(std::string_view text, Case letter_case);

  Cmac cmac_;
  Cmac second_cmac_;  // leaves the first one's tags as they are
  Arena arena_;
  std::vector<std::string_view> messages_;
  std::vector<uint32_t> places_;
};

}  // namespace maskfile::algorithms
