#include "formats/columns/wildcards.h"

#include <algorithm>

namespace maskfile {
namespace {

bool is_narrower(const Wildcard& a, const Wildcard& b) {
  return name_matches(b.field->name, a.field->name) && !name_matches(a.field->name, b.field->name);
}

}  // namespace

std::map<size_t, std::vector<Wildcard>> assign_wildcards(const std::vector<Wildcard>& wildcards,
                                                         const ColumnNames& names) {
  std::map<size_t, std::vector<Wildcard>> claims;
  for (const Wildcard& wildcard : wildcards) {
    for (const size_t position : names.match(wildcard.field->name)) {
      std::vector<Wildcard>& rivals = claims[position];
      if (std::ranges::any_of(rivals, [&](const Wildcard& rival) { return is_narrower(rival, wildcard); }))
        continue;
      std::erase_if(rivals, [&](const Wildcard& rival) { return is_narrower(wildcard, rival); });
      rivals.push_back(wildcard);
    }
  }
  const auto keeps = [](const Wildcard& wildcard) { return wildcard.target == kNoTarget; };
  for (auto& [position, rivals] : claims) {
    if (std::ranges::all_of(rivals, keeps)) {
      rivals.resize(1);
    } else {
      std::erase_if(rivals, keeps);
    }
  }
  return claims;
}

}  // namespace maskfile
