#pragma once

#include <cstdint>
#include <string_view>

namespace maskfile::init {

// Where a word is listed. Each member has a bit for each of builtin_locales(), and kElsewhere.
struct Listings {
  static constexpr uint32_t kElsewhere = uint32_t{1} << 31;

  uint32_t given_name = 0;
  uint32_t surname = 0;
  uint32_t town = 0;
  uint32_t region = 0;
};

// `word` is in plain_spelling(); that of a town or region may have spaces.
Listings listings_of(std::string_view word);

}  // namespace maskfile::init
