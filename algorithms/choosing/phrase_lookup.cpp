#include "algorithms/choosing/phrase_lookup.h"

#include "algorithms/choosing/choice_list.h"
#include "algorithms/choosing/letter_style.h"
#include "algorithms/choosing/list_text.h"
#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

// To fit `max_length`, the attempts after these leave out the prefix and suffix, and then the second word.
constexpr size_t kWholePhraseAttempts = 16;
constexpr size_t kTwoWordAttempts = 32;
constexpr size_t kPhraseAttempts = 512;

}  // namespace

PhraseLookup::PhraseLookup(const Setup& setup, std::string_view first_list, std::string_view second_list)
    : choice_(setup.key()),
      max_length_(setup.max_length()),
      first_words_(list_entries(first_list)),
      second_words_(list_entries(second_list)) {}

void PhraseLookup::mask(const Batch& batch, Results& results) {
  const std::span<const Block> digests = choice_.digest(batch.values, Case::kFolded);
  for (size_t i = 0; i < batch.size(); ++i) {
    arena_.clear();
    const std::string_view value = batch.values[i];
    const std::string_view folded = utf8::is_ascii(value) ? value : unicode::fold(value, arena_);
    std::string_view phrase;
    size_t attempt = 0;
    do {
      phrase = spell(value, digests[i], attempt, 0);
      if (equal_ignoring_case(phrase, folded)) phrase = spell(value, digests[i], attempt, 1);
    } while (phrase.size() > max_length_ && ++attempt < kPhraseAttempts);
    if (attempt < kPhraseAttempts) {
      results.set(i, in_style(phrase, letter_style(value), arena_));
    } else {
      results.reject(i, kNoEntryFits);
    }
  }
}

std::string_view PhraseLookup::spell(std::string_view value, const Block& digest, size_t attempt,
                                     size_t skipped) {
  const size_t pair = Draws(digest, 0, attempt).next(first_words_.size() * second_words_.size());
  phrase_.clear();
  if (attempt < kWholePhraseAttempts) append_prefix(value, Draws(digest, 1, attempt), phrase_);
  phrase_.append(first_words_[(pair / second_words_.size() + skipped) % first_words_.size()]);
  if (attempt < kTwoWordAttempts) {
    phrase_.push_back(' ');
    phrase_.append(second_words_[pair % second_words_.size()]);
  }
  if (attempt < kWholePhraseAttempts) append_suffix(Draws(digest, 1, attempt), phrase_);
  return phrase_.view();
}

}  // namespace maskfile::algorithms
