#include "algorithms/choosing/phrase_lookup.h"

#include "algorithms/choosing/letter_style.h"
#include "algorithms/choosing/list_text.h"
#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile::algorithms {

PhraseLookup::PhraseLookup(const Setup& setup, std::string_view first_list, std::string_view second_list)
    : choice_(setup.key()),
      first_words_(list_entries(first_list)),
      second_words_(list_entries(second_list)) {}

void PhraseLookup::mask(const Batch& batch, Results& results) {
  const std::span<const Block> digests = choice_.digest(batch.values, Case::kFolded);
  for (size_t i = 0; i < batch.size(); ++i) {
    arena_.clear();
    const std::string_view value = batch.values[i];
    std::string_view phrase = spell(value, digests[i], 0);
    if (equal_ignoring_case(phrase, utf8::is_ascii(value) ? value : unicode::fold(value, arena_))) {
      phrase = spell(value, digests[i], 1);
    }
    results.set(i, in_style(phrase, letter_style(value), arena_));
  }
}

std::string_view PhraseLookup::spell(std::string_view value, const Block& digest, size_t skipped) {
  const size_t pair = pick(digest, first_words_.size() * second_words_.size());
  phrase_.clear();
  append_prefix(value, digest, phrase_);
  phrase_.append(first_words_[(pair / second_words_.size() + skipped) % first_words_.size()]);
  phrase_.push_back(' ');
  phrase_.append(second_words_[pair % second_words_.size()]);
  append_suffix(digest, phrase_);
  return phrase_.view();
}

}  // namespace maskfile::algorithms
