#include <algorithm>

#include "algorithms/choosing/list_lookup.h"
#include "algorithms/lists/builtin_lists.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {
namespace {

std::unique_ptr<Masker> make_city(Setup& setup) {
  const Locale* const locale = setup.locale().get();
  if (locale == nullptr) return std::make_unique<ListLookup>(setup, list_entries(lists::cities));
  std::vector<std::string_view> cities(locale->places().size());
  std::ranges::transform(locale->places(), cities.begin(), &Place::city);
  return std::make_unique<ListLookup>(setup, cities, locale);
}

}  // namespace

Algorithm city_algorithm() {
  return {
      .name = "city",
      .summary = "A town or city from a built-in list",
      .details =
          R"(One of 520 real places in English-speaking countries, or one of the [`locale`](locales.md)'s; never the value
itself. Case is ignored in choosing, and an all-upper or all-lower value keeps its style. The result will not match
the record's state or postcode: `address` does that.)",
      .construction =
          R"(`lookup` on the lines of `algorithms/lists/cities.txt`, or on the cities of the locale's `places.tsv`, with this
algorithm's key.)",
      .visible =
          "Which records share a city, and how large each city's share is. A kept postcode gives the city "
          "away.",
      .example = {R"("city")", "Leeds", "Kettering"},
      .keyed = true,
      .make = make_city,
  };
}

}  // namespace maskfile::algorithms
