#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "init/value_shape.h"
#include "values/decimal.h"

namespace maskfile::init {

// What a field's values are like. Its size does not grow with their number.
class Profile {
 public:
  static constexpr size_t kMostDistinct = 64;

  void add(std::string_view value);

  // Of the values examined: the first thousand, and one in 64 after them.
  double share(Trait trait) const;
  bool mostly(Trait trait) const { return share(trait) >= 0.8; }
  bool always(Trait trait) const { return share(trait) == 1; }
  uint64_t examined() const { return examined_; }
  size_t distinct() const { return distinct_.size(); }
  // The fewest patterns that read its dates; none if the default spellings do.
  std::vector<std::string> date_patterns() const;
  bool has_ambiguous_dates() const;

  // Of all the values.
  uint64_t values = 0;
  size_t shortest = SIZE_MAX;
  size_t longest = 0;
  bool spans_lines = false;
  bool holds_identifier = false;           // somewhere, in at least one
  std::optional<Decimal> sum = Decimal{};  // none unless all are numbers
  std::set<std::string> nulls;
  std::set<std::string> open_dates;  // such as 9999-12-31

 private:
  void examine(std::string_view value);

  uint64_t examined_ = 0;
  std::array<uint32_t, static_cast<size_t>(Trait::kCount)> counts_ = {};
  std::set<size_t> distinct_;
  std::map<uint64_t, uint64_t> dates_by_patterns_;
};

}  // namespace maskfile::init
