#include "algorithms/choosing/list_lookup.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

Algorithm city_algorithm() {
  return {
      .name = "city",
      .summary = "A town or city from a built-in list",
      .details =
          "One of 520 real places in English-speaking countries, never the value itself. Case is ignored in "
          "choosing, and an all-upper or all-lower value keeps its style. The result will not match the "
          "record's state or postcode.",
      .construction = "`lookup` on the lines of `algorithms/lists/cities.txt`, with this algorithm's key.",
      .visible =
          "Which records share a city, and how large each city's share is. A kept postcode gives the city "
          "away.",
      .example = {R"("city")", "Leeds", "Kettering"},
      .keyed = true,
      .make = make_builtin_lookup<lists::cities>,
  };
}

}  // namespace maskfile::algorithms
