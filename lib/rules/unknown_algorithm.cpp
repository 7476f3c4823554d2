#include "rules/unknown_algorithm.h"

#include <vector>

#include "base/text.h"

namespace maskfile {

std::string describe_unknown_algorithm(std::string_view name, std::span<const std::string_view> known) {
  // `ssn` is rather a word of `us_ssn` than a misspelling of `json`.
  constexpr size_t kMostShown = 4;
  const std::string word = concat('_', name, '_');
  std::vector<std::string> longer;
  for (const std::string_view other : known) {
    if (longer.size() < kMostShown && concat('_', other, '_').find(word) != std::string::npos)
      longer.push_back(in_quotes(other));
  }
  const std::string hint =
      longer.empty() ? did_you_mean(name, known) : concat("; did you mean ", join(longer, " or "), '?');
  return concat("unknown algorithm ", in_quotes(name),
                hint.empty() ? "; `maskfile algorithms` lists them" : hint);
}

}  // namespace maskfile
