#include <algorithm>
#include <charconv>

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
  void append_prefix(std::string_view value, const Block& digest, Buffer& out) const override {
    constexpr uint64_t kHighestNumber = 9999;
    if (std::ranges::none_of(value, is_digit)) return;
    char digits[4];
    const char* const end = std::to_chars(digits, std::end(digits), 1 + pick(digest, kHighestNumber, 1)).ptr;
    out.append({digits, end});
    out.push_back(' ');
  }
};

}  // namespace

Algorithm street_algorithm() {
  return {
      .name = "street",
      .summary = "A street address from built-in lists",
      .details =
          "A street name and a type, after a house number if the value has a digit. Nothing of the value "
          "is kept, not even a flat number. Case is treated as by `lookup`, and the result is never the "
          "value itself.",
      .construction =
          "Take *a* and *b* as for `lookup`, and *p* = *pick*(*a*, 426 · 18). Join with spaces: the number 1 "
          "+ "
          "*pick*(*b*, 9999) if the value has an ASCII digit, entry ⌊*p* / 18⌋ of `street_names.txt`, and "
          "entry "
          "*p* mod 18 of `street_types.txt`. If that folds to the same as the value, use the next street "
          "name, "
          "going round. Set the case as for `lookup`.",
      .visible = "Which records share an address, spelt alike. Neighbours do not stay neighbours.",
      .example = {R"("street")", "12 Mill Lane Apt 4", "2150 George Walk"},
      .keyed = true,
      .make = make_masker<StreetMasker>,
  };
}

}  // namespace maskfile::algorithms
