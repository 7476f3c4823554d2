#include "algorithms/choosing/list_lookup.h"

#include <array>
#include <cstring>
#include <vector>

#include "algorithms/choosing/letter_style.h"
#include "base/unicode.h"

namespace maskfile::algorithms {

// Every spelling of every entry, worked out once and shared by the workers.
struct ListLookup::List {
  struct Spelling {
    uint32_t offset = 0;
    uint32_t size = 0;
  };
  struct Entry {
    std::array<Spelling, 3> styled;  // by LetterStyle
    Spelling folded;
  };

  explicit List(std::span<const std::string_view> texts) {
    Arena arena;
    entries.reserve(texts.size());
    for (const std::string_view text : texts) {
      arena.clear();
      Entry entry{{store(text), store(unicode::upper(text, arena)), store(unicode::lower(text, arena))}};
      const std::string_view folded_text = unicode::fold(text, arena);
      entry.folded = folded_text == view(entry.styled[2]) ? entry.styled[2] : store(folded_text);
      entries.push_back(entry);
    }
    // Twice round, because the list is a ring.
    next_other.resize(size());
    for (int round = 0; round < 2; ++round) {
      for (size_t i = size(), next = 0; i-- > 0; next = i) {
        next_other[i] = folded(i) == folded(next) ? next_other[next] : static_cast<uint32_t>(next);
      }
    }
  }

  size_t size() const { return entries.size(); }
  std::string_view view(Spelling spelling) const { return {bytes.data() + spelling.offset, spelling.size}; }
  std::string_view folded(size_t index) const { return view(entries[index].folded); }

  Spelling store(std::string_view text) {
    const Spelling spelling{static_cast<uint32_t>(bytes.size()), static_cast<uint32_t>(text.size())};
    bytes.append(text);
    return spelling;
  }

  // The second choice, for when the first was the input.
  size_t other_than(size_t index, const Block& digest) const {
    const size_t other = (index + 1 + pick(digest, size() - 1, 1)) % size();
    return folded(other) == folded(index) ? next_other[other] : other;
  }

  Buffer bytes;
  std::vector<Entry> entries;
  std::vector<uint32_t> next_other;  // the next entry that differs by more than case
};

ListLookup::ListLookup(Setup& setup, std::span<const std::string_view> entries) : choice_(setup.key()) {
  constexpr size_t kMostBytes = 256 << 20;  // so that 32 bits reach all four spellings
  size_t bytes = 0;
  for (const std::string_view entry : entries) bytes += entry.size();
  if (entries.empty()) setup.fail("", "the list is empty; give it at least one entry");
  if (bytes > kMostBytes) setup.fail("", "the list is larger than 256 MiB; shorten it");
  list_ = std::make_shared<const List>(entries);
  if (entries.size() >= kFewestToAvoidInput && list_->folded(list_->next_other[0]) == list_->folded(0)) {
    setup.fail("", R"(the list's entries are all the same; add others, or use "constant")");
  }
}

bool ListLookup::may_repeat() const {
  return list_->size() < kFewestToAvoidInput;
}

inline bool ListLookup::is_entry(std::string_view value, size_t index) {
  const std::string_view folded = list_->folded(index);
  if (folded.empty()) return false;
  // Nearly always the first two letters settle it, with no need to fold the value.
  if (value.size() > 1 && folded.size() > 1 && ((value[0] | value[1] | folded[0] | folded[1]) & 0x80) == 0 &&
      (((value[0] ^ folded[0]) | (value[1] ^ folded[1])) & ~0x20) != 0) {
    return false;
  }
  arena_.clear();
  return unicode::fold(value, arena_) == folded;
}

void ListLookup::mask(const Batch& batch, Results& results) {
  constexpr size_t kShort = 16;
  const List& list = *list_;
  const size_t count = list.size();
  const std::span<const Block> digests = choice_.digest(batch.values, Case::kFolded);
  for (size_t i = 0; i < batch.size(); ++i) {
    const std::string_view value = batch.values[i];
    size_t index = pick(digests[i], count);
    if (count >= kFewestToAvoidInput && is_entry(value, index)) index = list.other_than(index, digests[i]);
    const std::string_view entry =
        list.view(list.entries[index].styled[static_cast<size_t>(letter_style(value))]);
    char* const out = results.allocate(i, entry.size());
    // Both sides are padded, and a copy of constant size is one instruction.
    std::memcpy(out, entry.data(), kShort);
    if (entry.size() > kShort) std::memcpy(out, entry.data(), entry.size());
  }
}

}  // namespace maskfile::algorithms
