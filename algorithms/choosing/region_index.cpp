#include "algorithms/choosing/region_index.h"

#include <algorithm>

#include "base/text.h"
#include "locales/plain_letters.h"

namespace maskfile::algorithms {

RegionIndex::RegionIndex(const Locale& locale) {
  const PlainLetters plain(locale);
  const auto add = [&](Places& index, std::string_view name, const Place& place) {
    for (const std::string_view spelling : {name, plain.spell(name, names_)}) {
      std::vector<const Place*>& places = index[bare_word(spelling, names_)];
      if (places.empty() || places.back() != &place) places.push_back(&place);
    }
  };
  Places counties;
  for (const Place& place : locale.places()) {
    add(places_, place.region, place);
    add(places_, place.region_code, place);
    add(counties, place.county, place);
    // Numbers would be taken for those of regions.
    if (std::ranges::none_of(place.county_code, is_digit)) add(counties, place.county_code, place);
  }
  for (const std::string_view entry : locale.list(LocaleList::kOtherRegionNames)) {
    const size_t sign = entry.find('=');
    const auto region = places_.find(bare_word(trim_spaces(entry.substr(sign + 1)), names_));
    if (sign == entry.npos || region == places_.end()) {
      locale.fail(LocaleList::kOtherRegionNames,
                  "must give a name and a region of places.tsv in each entry, as in Bavaria=Bayern");
    }
    places_.emplace(bare_word(trim_spaces(entry.substr(0, sign)), names_), region->second);
  }
  // A county's name counts if no region has it, and it is not that of several counties.
  for (auto& [name, places] : counties) {
    const std::string_view region = places[0]->region;
    if (std::ranges::all_of(places, [region](const Place* place) { return place->region == region; })) {
      places_.try_emplace(name, std::move(places));
    }
  }
}

std::span<const Place* const> RegionIndex::places_in(std::string_view name, Arena& arena) const {
  const auto found = places_.find(bare_word(name, arena));
  return found == places_.end() ? std::span<const Place* const>() : found->second;
}

}  // namespace maskfile::algorithms
