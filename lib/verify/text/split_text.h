#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/text.h"
#include "verify/text/hashing.h"

namespace maskfile::verify {

// Consecutive words of a text, as their letters and digits alone: `123-45-6789` is `123456789`, and
// `Ida Fenn` is `idafenn`.
struct Phrase {
  std::string_view symbols;  // in lower case, with Buffer::kPadding readable bytes after them
  uint32_t digits = 0;

  uint32_t size() const { return static_cast<uint32_t>(symbols.size()); }
  uint32_t letters() const { return size() - digits; }  // in bytes
  bool is_number() const { return digits != 0 && digits == size(); }
  bool ends_in_three_digits() const {
    return digits >= 3 && is_digit(symbols.end()[-1]) && is_digit(symbols.end()[-2]) &&
           is_digit(symbols.end()[-3]);
  }
};

// The hash of a phrase with digits has two parts. Its low bits stand for the phrase's ending, and the rest
// for its stem. Phrases with one stem are neighbours, such as 4711000 to 4711999; how many of a number's
// neighbours are originals tells how likely it was to be one by chance.
inline constexpr int kEndingBits = 10;

constexpr uint64_t stem_of(uint64_t hash) {
  return hash >> kEndingBits;
}
constexpr uint32_t ending_of(uint64_t hash) {
  return hash & ((1U << kEndingBits) - 1);
}

[[gnu::always_inline]] inline uint64_t hash_of(const Phrase& phrase) {
  const char* const text = phrase.symbols.data();
  const size_t size = phrase.size();
  if (phrase.digits == 0 || size < 3) return hash_bytes(phrase.symbols) >> kEndingBits << kEndingBits;
  if (phrase.ends_in_three_digits()) {
    const int ending = (text[size - 3] - '0') * 100 + (text[size - 2] - '0') * 10 + (text[size - 1] - '0');
    return hash_bytes({text, size - 3}, 3) >> kEndingBits << kEndingBits | ending;
  }
  // Five bits of each of the last two symbols make the ending, and their other bits go into the stem.
  const auto last = static_cast<uint8_t>(text[size - 1]);
  const auto before = static_cast<uint8_t>(text[size - 2]);
  const uint64_t stem = hash_bytes({text, size - 2}, 4U + before / 32 * 8 + last / 32);
  return stem >> kEndingBits << kEndingBits | (before % 32 * 32 + last % 32);
}

// A text cut into words, any run of which can be taken as a Phrase.
class SplitText {
 public:
  // `text` is valid UTF-8 with Buffer::kPadding readable bytes after it, and must last while this is used.
  void assign(std::string_view text);

  size_t size() const { return count_; }
  // Words `first` up to `end`.
  Phrase phrase(size_t first, size_t end) const {
    return {symbols_.view(words_[first].symbol, words_[end].symbol),
            words_[end].digits_before - words_[first].digits_before};
  }
  Phrase whole() const { return phrase(0, count_); }
  std::string_view word(size_t i) const { return phrase(i, i + 1).symbols; }
  bool is_digits(size_t i) const { return phrase(i, i + 1).is_number(); }

  // The text after write_plain_letters(), and its parts.
  std::string_view text() const { return text_; }
  std::string_view as_written(size_t i) const { return {text_.data() + words_[i].begin, word(i).size()}; }
  // `i` may be size().
  std::string_view gap_before(size_t i) const {
    const size_t begin = i == 0 ? 0 : words_[i - 1].begin + word(i - 1).size();
    return {text_.data() + begin, words_[i].begin - begin};
  }
  // Does a gap between two letters precede word `i`? Only that kind of gap counts: `an na` is not `Anna`.
  bool is_spaced(size_t i) const {
    const char* const symbol = symbols_.data() + words_[i].symbol;
    return !is_digit(symbol[0]) && !is_digit(symbol[-1]) && !gap_before(i).empty();
  }
  bool has_space(size_t first, size_t end) const;
  // How a number is written: the sizes of its groups, and the marks between them.
  uint64_t spelling(size_t first, size_t end) const;

  // Does the text have any of these?
  bool has_at_sign() const { return has_at_sign_; }
  bool may_hold_escapes() const { return may_hold_escapes_; }
  bool is_ascii() const { return text_.data() != plain_.data(); }

 private:
  struct Word {
    uint32_t begin;   // in the text
    uint32_t symbol;  // where its symbols start
    uint32_t digits_before;
  };
  // A bit for each of up to 64 bytes.
  struct Window {
    uint64_t symbols = 0;
    uint64_t digits = 0;
    uint64_t capitals = 0;
    bool is_ascii = true;
  };

  Window classify(const char* bytes, size_t size);
  bool take_as_one_word();
  bool split(bool must_be_ascii);
  size_t add_long_word(size_t begin, Word& next);
  static uint64_t cuts_within(uint64_t run, const Window& window);

  std::string_view text_;
  Buffer plain_;
  Buffer symbols_;
  std::vector<Word> words_ = std::vector<Word>(2);  // with one more that marks the end, and spare room
  size_t count_ = 0;
  bool has_at_sign_ = false;
  bool may_hold_escapes_ = false;
};

}  // namespace maskfile::verify
