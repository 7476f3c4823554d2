#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "init/values/looks.h"
#include "values/decimal.h"

namespace maskfile::init {

// What a field's values are like. Its size has a limit, however many they are.
class Profile {
 public:
  struct Example {
    uint64_t record = 0;
    std::string text;
  };

  // `record` counts from 0, and tells which values of different fields stood together.
  void add(std::string_view value, uint64_t record = 0);

  // Of the values examined: the first thousand, and one in 64 after them.
  double share(Look look) const;
  bool mostly(Look look) const { return share(look) >= 0.8; }
  bool always(Look look) const { return share(look) == 1; }

  // The first values, up to a thousand, and how many of those differ.
  const std::vector<Example>& examples() const { return examples_; }
  size_t distinct() const { return distinct_.size(); }
  double distinct_share() const;
  // The value in each of the first `records` records; empty where there was none.
  std::vector<std::string_view> by_record(size_t records) const;
  // Are there few different values, each of which comes again and again?
  bool is_category() const;
  // Are all whole numbers, from `least` to `most`?
  bool are_whole_within(int64_t least, int64_t most) const;
  // Are they whole numbers that leave few gaps, as a counter's do?
  bool is_serial() const;

  // Of all the values.
  uint64_t values = 0;
  size_t shortest = SIZE_MAX;
  size_t longest = 0;
  bool spans_lines = false;
  bool holds_identifier = false;           // somewhere, in at least one
  std::optional<Decimal> sum = Decimal{};  // none unless all are numbers
  std::set<std::string> nulls;
  std::set<std::string> placeholder_dates;  // such as 9999-12-31 and 0000-00-00

 private:
  void add_number(std::string_view value);

  uint64_t examined_ = 0;
  std::array<uint32_t, static_cast<size_t>(Look::kCount)> counts_ = {};
  std::vector<Example> examples_;
  size_t example_bytes_ = 0;
  std::unordered_set<size_t> distinct_;
  bool are_whole_ = true;
  Int128 least_ = 0;
  Int128 most_ = 0;
};

}  // namespace maskfile::init
