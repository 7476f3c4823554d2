#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/buffer.h"

namespace maskfile {

// A run of words, known only by a hash that ignores case, normal form and punctuation. Beside a digit it
// ignores the gaps too, so `123-45-6789` is `123456789`, but `an na` is not `Anna`. Never 0 if it has a word.
struct Phrase {
  uint64_t hash = 0;
  uint32_t words = 0;
  uint32_t letters = 0;  // a character of a script such as Chinese counts as two
  uint32_t digits = 0;

  bool is_number() const { return letters == 0 && digits != 0; }
  uint32_t size() const { return letters + digits; }
};

// A text cut into words, from which any run of them can be made a Phrase.
class Words {
 public:
  // `text` is valid UTF-8, and must outlive the use of word().
  void assign(std::string_view text);

  size_t size() const { return words_.size(); }
  // Folded to lower case.
  std::string_view word(size_t i) const {
    return folded_.substr(words_[i].begin, words_[i].end - words_[i].begin);
  }
  // Does a gap before word `i` count?
  bool is_parted(size_t i) const { return i != 0 && !is_beside_digit(i); }

  // Adds word `i` to a phrase that is empty or ends just before it.
  void extend(Phrase& phrase, size_t i) const;
  // The first `most` words.
  Phrase phrase(size_t most = SIZE_MAX) const;

 private:
  struct Word {
    uint32_t begin;
    uint32_t end;
    uint32_t letters;
    uint32_t digits;
  };

  bool is_beside_digit(size_t i) const;
  void add_run(Word run, size_t changes);

  std::string_view folded_;
  std::vector<Word> words_;
  Arena arena_;
};

}  // namespace maskfile
