#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/buffer.h"

namespace maskfile {

// Tabs and no-break spaces too.
std::string_view trim_white_space(std::string_view text);

// Scripts such as Chinese and Thai, in which nothing marks where a word ends.
constexpr bool is_unspaced_script(char32_t c) {
  return (c >= 0x0E00 && c < 0x10A0) || (c >= 0x1780 && c < 0x1800) || (c >= 0x2E80 && c < 0xA4D0) ||
         (c >= 0xAC00 && c < 0xFB00) || (c >= 0xFF66 && c < 0xFFE0) || (c >= 0x20000 && c < 0x40000);
}

// A text prepared for finding phrases as whole words, in any case and normal form. It is held as tokens:
// words, single signs and runs of white space, each folded and set between two bytes that UTF-8 never holds.
// A plain search for one such text in another then matches whole tokens only.
class WordText {
 public:
  void assign(std::string_view text);

  size_t token_count() const { return starts_.size() - 1; }
  // Tokens `first` up to `last`, folded and with their fences; and as the text has them.
  std::string_view folded(size_t first, size_t last) const {
    return folded_.view(starts_[first].folded, starts_[last].folded + 1);
  }
  std::string_view original(size_t first, size_t last) const {
    return text_.substr(starts_[first].original, starts_[last].original - starts_[first].original);
  }

  // Appends the places where `phrase` stands, from left to right, in time linear in both.
  void find(const WordText& phrase, std::vector<std::string_view>& places) const;

 private:
  struct Start {
    size_t original;
    size_t folded;  // of the fence before the token
  };

  std::string_view text_;
  Buffer folded_;
  std::vector<Start> starts_;  // of each token, and of the end
  Arena arena_;
};

// Any number of phrases, sought in one pass.
class PhraseSet {
 public:
  explicit PhraseSet(std::span<const std::string> phrases);

  // Appends the longest phrase that starts at each token.
  void find(const WordText& text, std::vector<std::string_view>& places) const;

 private:
  Arena texts_;
  std::unordered_map<std::string_view, bool> beginnings_;  // true for those that are a whole phrase
};

}  // namespace maskfile
