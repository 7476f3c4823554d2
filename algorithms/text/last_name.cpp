#include "algorithms/choosing/list_lookup.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

Algorithm last_name_algorithm() {
  return {
      .name = "last_name",
      .summary = "A surname from a built-in list",
      .details =
          "One of 2,000 common surnames from the 1990 US Census, never the value itself. Case is ignored in "
          "choosing, and an all-upper or all-lower value keeps its style. `van der Berg` and `Vale-Fenn` "
          "each count as one name.",
      .construction =
          "`lookup` on the lines of `algorithms/lists/last_names.txt`, with this algorithm's key.",
      .visible = "Which names are equal, so families stay together and common names stay common.",
      .example = {R"("last_name")", "Fenn", "Wynn"},
      .keyed = true,
      .masks_names = true,
      .make = make_builtin_lookup<lists::last_names>,
  };
}

}  // namespace maskfile::algorithms
