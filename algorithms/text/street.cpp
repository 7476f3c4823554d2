#include <algorithm>
#include <charconv>

#include "algorithms/choosing/choice_list.h"
#include "algorithms/choosing/local_streets.h"
#include "algorithms/choosing/phrase_lookup.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"
#include "base/text.h"

namespace maskfile::algorithms {
namespace {

class StreetMasker final : public Cloneable<StreetMasker, PhraseLookup> {
 public:
  explicit StreetMasker(Setup& setup) : Cloneable(setup, lists::street_names, lists::street_types) {}

 private:
  void append_prefix(std::string_view value, Draws draws, Buffer& out) const override {
    constexpr uint64_t kHighestNumber = 9999;
    if (std::ranges::none_of(value, is_digit)) return;
    char digits[4];
    const char* const end = std::to_chars(digits, std::end(digits), 1 + draws.next(kHighestNumber)).ptr;
    out.append({digits, end});
    out.push_back(' ');
  }
};

class LocalStreetMasker final : public Cloneable<LocalStreetMasker> {
 public:
  explicit LocalStreetMasker(Setup& setup)
      : streets_(std::make_shared<const LocalStreets>(setup.locale())),
        plain_(*setup.locale()),
        max_length_(setup.max_length()),
        choice_(setup.key()) {}

  void mask(const Batch& batch, Results& results) override {
    const std::span<const Block> digests = choice_.digest(batch.values, Case::kFolded);
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::string_view value = batch.values[i];
      results.reject(i, kNoEntryFits);
      for (size_t attempt = 0; attempt < LocalStreets::kAttempts && results.fault(i) != nullptr; ++attempt) {
        arena_.clear();
        street_.clear();
        streets_->append(digests[i], attempt, std::ranges::any_of(value, is_digit), street_);
        const std::string_view street = fit_to_encoding(in_style(street_.view(), letter_style(value), arena_),
                                                        plain_, batch.context, batch.cells[i], arena_);
        if (fits_length(street, max_length_) && !equal_ignoring_case(street, value)) results.set(i, street);
      }
    }
  }

 private:
  std::shared_ptr<const LocalStreets> streets_;
  PlainLetters plain_;
  size_t max_length_;
  KeyedChoice choice_;
  Buffer street_;
  Arena arena_;
};

std::unique_ptr<Masker> make_street(Setup& setup) {
  return setup.locale() ? make_masker<LocalStreetMasker>(setup) : make_masker<StreetMasker>(setup);
}

}  // namespace

Algorithm street_algorithm() {
  return {
      .name = "street",
      .summary = "A street address from built-in lists",
      .details =
          R"(A street name and a type, after a house number if the value has a digit. Nothing of the value is kept, not
even a flat number. Case is treated as by `lookup`, and the result is never the value itself. With a
[`locale`](locales.md), the street has that country's form, as `Lindenweg 12`.)",
      .construction =
          R"(Take *a* and *b* as for `lookup`, and *p* = *pick*(*a*, 426 · 18). Join with spaces: the number 1 +
*pick*(*b*, 9999) if the value has an ASCII digit, entry ⌊*p* / 18⌋ of `street_names.txt`, and entry *p*
mod 18 of `street_types.txt`. If that folds to the same as the value, use the next street name, going
round. Set the case as for `lookup`.

With a locale, [draw](security.md#keyed-choices) from *b* one of its `street_forms`, and then each thing
in braces from the left; `{given}` is among the female names and then the male ones. Leave out `{number}`
unless the value has a digit. If that is the value itself, make the next attempt.)",
      .visible = "Which records share an address, spelt alike. Neighbours do not stay neighbours.",
      .example = {R"("street")", "12 Mill Lane Apt 4", "2150 George Walk"},
      .keyed = true,
      .make = make_street,
  };
}

}  // namespace maskfile::algorithms
