#include "algorithms/choosing/list_lookup.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

Algorithm first_name_algorithm() {
  return {
      .name = "first_name",
      .summary = "A given name from a built-in list",
      .details =
          "One of 2,000 common first names from the 1990 US Census, never the value itself. Case is ignored "
          "in choosing, and an all-upper or all-lower value keeps its style. Sex and origin are not kept. "
          "Any text counts as one name, spaces and all.",
      .construction =
          "`lookup` on the lines of `algorithms/lists/first_names.txt`, with this algorithm's key.",
      .visible = "Which names are equal, so the commonest results stand for the commonest names.",
      .example = {R"("first_name")", "Ida", "Maricela"},
      .keyed = true,
      .masks_names = true,
      .make = make_builtin_lookup<lists::first_names>,
  };
}

}  // namespace maskfile::algorithms
