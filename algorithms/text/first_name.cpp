#include "algorithms/choosing/list_lookup.h"
#include "algorithms/choosing/name_masker.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

std::unique_ptr<Masker> make_first_name(Setup& setup) {
  if (setup.locale() || setup.has("sex") || setup.has("female") || setup.has("male")) {
    return std::make_unique<NameMasker>(setup, NameField::kGiven);
  }
  return std::make_unique<ListLookup>(setup, list_entries(lists::first_names));
}

}  // namespace

Algorithm first_name_algorithm() {
  return {
      .name = "first_name",
      .summary = "A given name from a built-in list",
      .details =
          R"(Never the value itself. Case is ignored in choosing, and an all-upper or all-lower value keeps its style.

With a [`locale`](locales.md), each given name in the value becomes one of that country's, of the same sex, and an
initial becomes an initial. The sex is that of the field `sex`; where that says nothing, it is the one that the
locale's lists give the first name. A name that they do not know gets either. `sex` without a locale means `en_US`.

With neither, the result is one of 2,000 common first names from the 1990 US Census. Sex and origin are not kept,
and any text counts as one name, spaces and all.)",
      .construction =
          R"(With neither `locale` nor `sex`: `lookup` on the lines of `algorithms/lists/first_names.txt`, with this
algorithm's key.

Otherwise the value is divided into words as for `full_name`, and all are given names. Each gets `lookup` on the
locale's female or male names, where an entry that differs from it only in accents counts as the value itself. The
first of these that is known gives the sex: `sex`, the first given name, a title (in `full_name`), the name itself.
Failing all, it is male if *b* is odd.)",
      .visible =
          "Which names are equal, so the commonest results stand for the commonest names. With `locale` or "
          "`sex`, the sex and the number of names.",
      .options = SexOperand::options(),
      .example = {R"("first_name")", "Ida", "Maricela"},
      .keyed = true,
      .masks_names = true,
      .make = make_first_name,
  };
}

}  // namespace maskfile::algorithms
