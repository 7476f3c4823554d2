#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "api/file_spec.h"
#include "api/results.h"

namespace maskfile {

// The original values of a plan's watched fields, in those of a chunk's live records that have any.
struct WatchedValues {
  size_t records = 0;
  size_t fields = 0;
  std::span<const std::string_view> values;  // record by record; empty if null

  std::string_view at(size_t record, size_t field) const { return values[record * fields + field]; }
};

// Lets a job's caller leave records out by what no condition can know, such as the keys of another table.
// Each worker has its own, and they see their chunks at the same time.
class Selector {
 public:
  virtual ~Selector() = default;

  // After `filter`. `stays` arrives as all ones; a record that gets a zero counts as filtered.
  virtual void select(const WatchedValues& values, std::span<uint8_t> stays) = 0;
  // After masking, for each target.
  virtual void see_results(TargetId /*target*/, const Results& /*results*/) {}
};

using SelectorMaker = std::function<std::unique_ptr<Selector>()>;

}  // namespace maskfile
