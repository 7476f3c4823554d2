#include "algorithms/choosing/list_lookup.h"
#include "algorithms/choosing/name_masker.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

std::unique_ptr<Masker> make_last_name(Setup& setup) {
  if (setup.locale()) return std::make_unique<NameMasker>(setup, NameField::kSurname);
  return std::make_unique<ListLookup>(setup, list_entries(lists::last_names));
}

}  // namespace

Algorithm last_name_algorithm() {
  return {
      .name = "last_name",
      .summary = "A surname from a built-in list",
      .details =
          R"(One of 2,000 common surnames from the 1990 US Census, never the value itself. Case is ignored in choosing, and
an all-upper or all-lower value keeps its style. `van der Berg` and `Vale-Fenn` each count as one name.

With a [`locale`](locales.md), it is one of that country's surnames. `García López` then counts as two, and a suffix
such as `Jr` stays.)",
      .construction =
          R"(`lookup` on the lines of `algorithms/lists/last_names.txt`, with this algorithm's key. With a locale, the value
is divided into words as for `full_name`, and each with its particles gets `lookup` on the locale's surnames, where an
entry that differs from it only in accents counts as the value itself.)",
      .visible = "Which names are equal, so families stay together and common names stay common.",
      .example = {R"("last_name")", "Fenn", "Wynn"},
      .keyed = true,
      .masks_names = true,
      .make = make_last_name,
  };
}

}  // namespace maskfile::algorithms
