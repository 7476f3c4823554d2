#include "recognise/word_runs.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "recognise/word_text.h"

namespace maskfile {

void Words::assign(std::string_view text) {
  arena_.clear();
  words_.clear();
  folded_ = unicode::fold(text, arena_);
  Word run{};
  size_t changes = 0;  // between letters and digits
  for (size_t at = 0; at < folded_.size();) {
    const auto begin = static_cast<uint32_t>(at);
    const char byte = folded_[at];
    const char32_t c = static_cast<unsigned char>(byte) < 0x80 ? folded_[at++] : utf8::next(folded_, at);
    const bool in_word = c < 0x80 ? is_alphanumeric(byte) : unicode::is_word_character(c);
    if (!in_word || is_unspaced_script(c)) {
      add_run(run, changes);
      run = {};
      changes = 0;
      if (in_word) words_.push_back({begin, static_cast<uint32_t>(at), 2, 0});
      continue;
    }
    if (run.end == 0) run.begin = begin;
    changes += run.end != 0 && is_digit(byte) != is_digit(folded_[begin - 1]);
    run.end = at;
    ++(is_digit(byte) ? run.digits : run.letters);
  }
  add_run(run, changes);
}

// `SSN123456789` and `04T12` are several words; a run such as a hex digest is one.
void Words::add_run(Word run, size_t changes) {
  if (run.end == 0) return;
  if (changes == 0 || changes > 2) return words_.push_back(run);
  for (uint32_t at = run.begin; at < run.end; ++at) {
    const bool digit = is_digit(folded_[at]);
    if (at == run.begin || digit != is_digit(folded_[at - 1])) words_.push_back({at, at, 0, 0});
    Word& part = words_.back();
    ++part.end;
    (digit ? part.digits : part.letters) += utf8::is_continuation(folded_[at]) ? 0 : 1;
  }
}

bool Words::is_beside_digit(size_t i) const {
  return is_digit(folded_[words_[i].begin]) || is_digit(folded_[words_[i - 1].end - 1]);
}

void Words::extend(Phrase& phrase, size_t i) const {
  uint64_t hash = phrase.hash;
  const auto mix = [&hash](char byte) {
    hash = (hash + static_cast<unsigned char>(byte) + 0x2545F4914F6CDD1D) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  };
  if (phrase.words != 0 && !is_beside_digit(i)) mix(' ');
  for (const char byte : word(i)) mix(byte);
  phrase = {std::max<uint64_t>(hash, 1), phrase.words + 1, phrase.letters + words_[i].letters,
            phrase.digits + words_[i].digits};
}

Phrase Words::phrase(size_t most) const {
  Phrase whole;
  for (size_t i = 0; i < std::min(most, size()); ++i) extend(whole, i);
  return whole;
}

}  // namespace maskfile
