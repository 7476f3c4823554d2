#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "api/algorithm.h"

namespace maskfile::algorithms {

// The option `by`, read for a batch at a time.
class ByOperand {
 public:
  explicit ByOperand(Setup& setup);

  bool given() const { return operand_.has_value(); }
  void read(const Batch& batch);
  // One for each value; all empty if the option is not given.
  std::span<const std::string_view> texts() const { return texts_; }
  // Why value `i` cannot be masked for want of its `by`, or null.
  const Fault* fault(size_t i) const { return given() ? readings_[i].fault : nullptr; }

 private:
  std::optional<OperandId> operand_;
  std::vector<Reading> readings_;
  std::vector<std::string_view> texts_;
};

}  // namespace maskfile::algorithms
