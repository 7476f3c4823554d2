#include "verify/search/harmless_words.h"

#include <algorithm>

#include "verify/text/byte_masks.h"

namespace maskfile::verify {

bool HarmlessWords::look_up(std::string_view word) {
  split_.assign(word);
  const uint64_t hash = hash_of(split_.whole());
  return split_.size() == 1 && !index_.may_go_on(hash) &&
         !(index_.has_shape(split_.whole()) && index_.may_have_stem(hash));
}

[[gnu::always_inline]] inline bool HarmlessWords::is_harmless(std::string_view word) {
  if (word.size() > sizeof(ShortText)) return look_up(word);
  const ShortText text = ShortText::of(word.data(), word.size());
  ShortText& slot = known_[(text.start + text.rest) * kGoldenRatio >> (64 - kSlotBits)];
  if (slot == text) return true;
  if (!look_up(word)) return false;
  slot = text;
  return true;
}

bool HarmlessWords::make_up(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const char* const bytes = text.data() + at;
    const size_t size = std::min(text.size() - at, kWindow);
    uint64_t letters = 0;
    for (size_t i = 0; i < size; i += sizeof(Bytes)) {
      const Bytes block = load_bytes(bytes + i);
      const uint64_t others = bits_of((block - '0' < 10) | (block >= 0x80) | are_special_signs(block));
      if ((others & lowest_bits(size - i)) != 0) return false;
      letters |= bits_of((block | 0x20) - 'a' < 26) << i;
    }
    // A word that reaches the end of the window is left to the next one.
    const size_t taken = text.size() - at > kWindow ? kWindow - std::countl_one(letters) : size;
    if (taken == 0) return false;
    letters &= lowest_bits(taken);
    uint64_t ends = letters & ~(letters >> 1);
    for (uint64_t starts = letters & ~(letters << 1); starts != 0; starts &= starts - 1, ends &= ends - 1) {
      const size_t begin = std::countr_zero(starts);
      if (!is_harmless({bytes + begin, std::countr_zero(ends) + 1 - begin})) return false;
    }
    at += taken;
  }
  return true;
}

}  // namespace maskfile::verify
