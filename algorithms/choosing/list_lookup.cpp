#include "algorithms/choosing/list_lookup.h"

#include <cstring>

#include "base/utf8.h"

namespace maskfile::algorithms {

ListLookup::ListLookup(Setup& setup, std::span<const std::string_view> entries, const Locale* locale)
    : list_(std::make_shared<const ChoiceList>(setup, entries, locale)),
      max_length_(setup.max_length()),
      must_fit_(locale != nullptr || max_length_ != kAnyLength),
      choice_(setup.key()) {}

void ListLookup::mask(const Batch& batch, Results& results) {
  constexpr size_t kShort = 16;
  const ChoiceList& list = *list_;
  const std::span<const Block> digests = choice_.digest(batch.values, Case::kFolded);
  list.prefetch(digests);
  if (must_fit_) return mask_to_fit(batch, digests, results);
  for (size_t i = 0; i < batch.size(); ++i) {
    arena_.clear();
    const std::string_view value = batch.values[i];
    const std::string_view entry = list.spell(list.choose(value, digests[i], arena_), letter_style(value));
    char* const out = results.allocate(i, entry.size());
    // Both sides are padded, and a copy of constant size is one instruction.
    std::memcpy(out, entry.data(), kShort);
    if (entry.size() > kShort) std::memcpy(out, entry.data(), entry.size());
  }
}

void ListLookup::mask_to_fit(const Batch& batch, std::span<const Block> digests, Results& results) {
  for (size_t i = 0; i < batch.size(); ++i) {
    arena_.clear();
    const std::string_view value = batch.values[i];
    const auto spell = [&](size_t index) {
      return list_->spell(index, letter_style(value), batch.context, batch.cells[i], arena_);
    };
    if (const std::string_view entry = spell(list_->choose(value, digests[i], arena_));
        fits_length(entry, max_length_)) {
      results.set(i, entry);
    } else if (const std::optional<size_t> index =
                   list_->choose_short(value, digests[i], max_length_, arena_)) {
      results.set(i, spell(*index));
    } else {
      results.reject(i, kNoEntryFits);
    }
  }
}

}  // namespace maskfile::algorithms
