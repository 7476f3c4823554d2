#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/buffer.h"
#include "locales/locale.h"

namespace maskfile::algorithms {

// A locale's places by the names and codes of their regions and counties. Safe to share between threads.
class RegionIndex {
 public:
  explicit RegionIndex(const Locale& locale);
  RegionIndex(const RegionIndex&) = delete;

  // In the order of places.tsv; empty if the name is unknown. Case and accents do not count.
  std::span<const Place* const> places_in(std::string_view name, Arena& arena) const;

 private:
  using Places = std::unordered_map<std::string_view, std::vector<const Place*>>;

  Arena names_;
  Places places_;
};

}  // namespace maskfile::algorithms
