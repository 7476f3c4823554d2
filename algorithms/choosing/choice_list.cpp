#include "algorithms/choosing/choice_list.h"

#include <algorithm>

#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile::algorithms {

std::string_view fit_to_encoding(std::string_view text, const PlainLetters& plain, Context& context,
                                 CellId cell, Arena& arena) {
  return utf8::is_ascii(text) || context.refusal(cell, text, 0) == nullptr ? text : plain.spell(text, arena);
}

ChoiceList::ChoiceList(Setup& setup, std::span<const std::string_view> texts, const Locale* locale) {
  constexpr size_t kMostBytes = 256 << 20;  // so that 32 bits reach all four spellings
  size_t bytes = 0;
  for (const std::string_view text : texts) bytes += text.size();
  if (texts.empty()) setup.fail("", "the list is empty; give it at least one entry");
  if (bytes > kMostBytes) setup.fail("", "the list is larger than 256 MiB; shorten it");
  if (locale != nullptr) plain_.emplace(*locale);

  Arena arena;
  entries_.reserve(texts.size());
  for (const std::string_view text : texts) {
    arena.clear();
    Entry entry{{store(text), store(unicode::upper(text, arena)), store(unicode::lower(text, arena))}};
    const std::string_view folded_text = plain_ ? bare_word(text, arena) : unicode::fold(text, arena);
    entry.folded = folded_text == view(entry.styled[2]) ? entry.styled[2] : store(folded_text);
    entries_.push_back(entry);
  }
  // Twice round, because the list is a ring.
  next_other_.resize(entries_.size());
  for (int round = 0; round < 2; ++round) {
    for (size_t i = entries_.size(), next = 0; i-- > 0; next = i) {
      next_other_[i] = folded(i) == folded(next) ? next_other_[next] : static_cast<uint32_t>(next);
    }
  }
  if (!may_repeat() && folded(next_other_[0]) == folded(0)) {
    setup.fail("", R"(the list's entries are all the same; add others, or use "constant")");
  }
  if (setup.max_length() != kAnyLength) order_by_length();
}

ChoiceList::Spelling ChoiceList::store(std::string_view text) {
  const Spelling spelling{static_cast<uint32_t>(bytes_.size()), static_cast<uint32_t>(text.size())};
  bytes_.append(text);
  return spelling;
}

void ChoiceList::order_by_length() {
  Arena arena;
  shortest_.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    arena.clear();
    size_t length = 0;
    for (const Spelling spelling : entry.styled) {
      length = std::max(length, utf8::length(plain_ ? plain_->spell(view(spelling), arena) : view(spelling)));
    }
    shortest_.emplace_back(length, shortest_.size());
  }
  std::ranges::sort(shortest_);
}

size_t ChoiceList::other_than(size_t index, const Block& digest) const {
  const size_t other = (index + 1 + pick(digest, entries_.size() - 1, 1)) % entries_.size();
  return folded(other) == folded(index) ? next_other_[other] : other;
}

bool ChoiceList::folds_to_entry(std::string_view value, size_t index, Arena& arena) const {
  if (!plain_) return unicode::fold(value, arena) == folded(index);
  const std::string_view bare = bare_word(value, arena);
  return bare == folded(index) || bare == plain_->spell(spell(index, LetterStyle::kLower), arena);
}

std::optional<size_t> ChoiceList::choose_short(std::string_view value, const Block& digest, size_t most,
                                               Arena& arena) const {
  const auto fits = [most](const auto& entry) { return entry.first <= most; };
  const size_t count = std::ranges::partition_point(shortest_, fits) - shortest_.begin();
  for (size_t tried = 0, first = pick(digest, count, 1); tried < count; ++tried) {
    const size_t index = shortest_[(first + tried) % count].second;
    if (may_repeat() || !is_entry(value, index, arena)) return index;
  }
  return std::nullopt;
}

}  // namespace maskfile::algorithms
