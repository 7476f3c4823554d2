#include "recognise/national_ids.h"

#include <algorithm>

#include "base/text.h"
#include "recognise/national_ids/id_form.h"

namespace maskfile {

std::vector<std::string_view> national_id_kinds() {
  std::vector<std::string_view> names(national_ids::id_kinds().size());
  std::ranges::transform(national_ids::id_kinds(), names.begin(), &national_ids::IdKind::name);
  return names;
}

bool is_valid_national_id(std::string_view kind, std::string_view text) {
  std::array<char, 2 + national_ids::kLongestId> symbols{};
  size_t size = 0;
  for (const char c : text) {
    if (is_alphanumeric(c) && size < symbols.size()) {
      symbols[size++] = to_upper(c);
    } else if (std::string_view(" .-/+").find(c) == text.npos) {
      return false;
    }
  }
  const std::span<const national_ids::IdKind> kinds = national_ids::id_kinds();
  const auto found = std::ranges::find(kinds, kind, &national_ids::IdKind::name);
  if (found == kinds.end()) return false;
  const std::string_view id(symbols.data(), size);
  const size_t prefix = country_prefix_size(*found, id);
  national_ids::IdReading reading;
  return read_id(*found, id.substr(0, prefix), id.substr(prefix), reading) && reading.is_valid();
}

}  // namespace maskfile
