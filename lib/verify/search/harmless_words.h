#pragma once

#include <string_view>
#include <vector>

#include "verify/search/original_index.h"

namespace maskfile::verify {

// Remembers words that are no original and start none. Most kept text is made of a few such words, as a
// status or a routine note is, and need not be searched.
// Gain: with the other short cuts for single words, a seventh of verify's time on the reference job.
class HarmlessWords {
 public:
  explicit HarmlessWords(const OriginalIndex& index) : index_(index) {}

  // Has `text` only such words, of ASCII letters, with no `@` or escape between them?
  bool make_up(std::string_view text);

 private:
  static constexpr int kSlotBits = 12;

  bool is_harmless(std::string_view word);
  bool look_up(std::string_view word);

  const OriginalIndex& index_;
  std::vector<ShortText> known_ = std::vector<ShortText>(1 << kSlotBits);
  SplitText split_;
};

}  // namespace maskfile::verify
