#include "verify/text/vocabulary.h"

#include <algorithm>
#include <array>

#include "locales/plain_letters.h"
#include "locales/word_table.h"
#include "prose/word_files.h"
#include "verify/text/word_files.h"

namespace maskfile::verify {
namespace {

// Lines that start with # are comments.
void add_words(std::string_view text, size_t most, uint8_t flags, WordTable& table) {
  Arena arena;
  for (size_t count = 0; !text.empty() && count < most; ++count) {
    const bool is_comment = text[0] == '#';
    const size_t size =
        std::ranges::find_if(text, [&](char c) { return c == '\n' || (c == ' ' && !is_comment); }) -
        text.begin();
    if (!is_comment && size != 0) table.add(bare_word(text.substr(0, size), arena), flags);
    text.remove_prefix(std::min(size + 1, text.size()));
    arena.clear();
  }
}

WordTable read_lists() {
  // In the order of WordList.
  static constexpr std::array<std::string_view, 6> kFiles = {
      "placeholders.txt",    "titles.txt",           "named_after_people.txt",
      "time_zone_areas.txt", "fields_of_things.txt", "fields_of_regions.txt"};
  WordTable table;
  for (size_t list = 0; list < kFiles.size(); ++list)
    add_words(embedded_text(word_files(), kFiles[list]), SIZE_MAX, 1U << list, table);
  return table;
}

// The rarer words of other languages are too often names elsewhere.
WordTable read_everyday_words() {
  constexpr size_t kMostOfOtherLanguages = 5000;
  WordTable table;
  for (const EmbeddedFile& file : prose::word_files()) {
    if (file.path.ends_with("_everyday.txt"))
      add_words(file.text, file.path.starts_with("en_") ? SIZE_MAX : kMostOfOtherLanguages, 1, table);
  }
  add_words(embedded_text(word_files(), "names_that_are_words.txt"), SIZE_MAX, 1, table);
  return table;
}

}  // namespace

bool is_in(WordList list, std::string_view word) {
  static const WordTable kLists = read_lists();
  return (kLists.flags_of(word) >> static_cast<int>(list) & 1) != 0;
}

bool is_everyday_word(std::string_view word) {
  static const WordTable kWords = read_everyday_words();
  return kWords.flags_of(word) != 0;
}

}  // namespace maskfile::verify
