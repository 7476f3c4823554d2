#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "algorithms/choosing/letter_style.h"
#include "api/algorithm.h"
#include "base/buffer.h"
#include "crypto/cmac.h"
#include "locales/plain_letters.h"

namespace maskfile::algorithms {

inline constexpr Fault kNoEntryFits{R"(no result from the rule's lists is as short as its "max_length")",
                                    R"(raise "max_length", or give the rule an "on_invalid")"};

// `text`, or its plain letters if the file could not take it in that cell.
std::string_view fit_to_encoding(std::string_view text, const PlainLetters& plain, Context& context,
                                 CellId cell, Arena& arena);

// A list to choose from, with every spelling of every entry worked out once. The workers share it.
class ChoiceList {
 public:
  // With fewer entries, never giving the input back would tell too much about it.
  static constexpr size_t kFewestToAvoidInput = 20;

  // Copies the entries. Fails the rule if they leave no choice. In a list of a `locale`, texts that differ
  // only in their accents count as the same.
  ChoiceList(Setup& setup, std::span<const std::string_view> texts, const Locale* locale = nullptr);

  bool may_repeat() const { return entries_.size() < kFewestToAvoidInput; }

  // Starts to load the entries that these digests choose. A chunk pushes a long list out of the cache, and
  // waiting for each entry in turn took an eighth of the reference job's own time.
  // Inlined, since g++ drops the call of a function that only prefetches.
  [[gnu::always_inline]] void prefetch(std::span<const Block> digests) const {
    for (const Block& digest : digests) __builtin_prefetch(&entries_[pick(digest, entries_.size())]);
    for (const Block& digest : digests) {
      const Entry& entry = entries_[pick(digest, entries_.size())];
      __builtin_prefetch(view(entry.styled[0]).data());
      __builtin_prefetch(view(entry.folded).data());
    }
  }

  // The number of an entry that is not `value`.
  size_t choose(std::string_view value, const Block& digest, Arena& arena) const {
    const size_t index = pick(digest, entries_.size());
    return !may_repeat() && is_entry(value, index, arena) ? other_than(index, digest) : index;
  }
  // The same among those of at most `most` characters, however they are spelled. Needs the rule's
  // `max_length`.
  std::optional<size_t> choose_short(std::string_view value, const Block& digest, size_t most,
                                     Arena& arena) const;

  // Buffer::kPadding bytes past its end may be read.
  std::string_view spell(size_t index, LetterStyle style) const {
    return view(entries_[index].styled[static_cast<size_t>(style)]);
  }
  // For a locale's list, in letters that the file can hold.
  std::string_view spell(size_t index, LetterStyle style, Context& context, CellId cell, Arena& arena) const {
    return plain_ ? fit_to_encoding(spell(index, style), *plain_, context, cell, arena) : spell(index, style);
  }

 private:
  struct Spelling {
    uint32_t offset = 0;
    uint32_t size = 0;
  };
  struct Entry {
    std::array<Spelling, 3> styled;  // by LetterStyle
    Spelling folded;
  };

  std::string_view view(Spelling spelling) const { return {bytes_.data() + spelling.offset, spelling.size}; }
  std::string_view folded(size_t index) const { return view(entries_[index].folded); }
  Spelling store(std::string_view text);
  void order_by_length();
  size_t other_than(size_t index, const Block& digest) const;

  bool is_entry(std::string_view value, size_t index, Arena& arena) const {
    const std::string_view entry = folded(index);
    if (entry.empty()) return false;
    // Nearly always the first letters settle it, with no need to fold the value.
    const size_t second = plain_ ? 0 : 1;
    if (value.size() > 1 && entry.size() > 1 && ((value[0] | value[1] | entry[0] | entry[1]) & 0x80) == 0 &&
        (((value[0] ^ entry[0]) | (value[second] ^ entry[second])) & ~0x20) != 0) {
      return false;
    }
    return folds_to_entry(value, index, arena);
  }
  bool folds_to_entry(std::string_view value, size_t index, Arena& arena) const;

  Buffer bytes_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> next_other_;                     // the next entry that differs by more than case
  std::vector<std::pair<uint32_t, uint32_t>> shortest_;  // each entry's length and number, in that order
  std::optional<PlainLetters> plain_;
};

}  // namespace maskfile::algorithms
