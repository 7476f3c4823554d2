#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "api/algorithm.h"
#include "locales/known_names.h"

namespace maskfile::algorithms {

// The options `sex`, `female` and `male`, read for a batch at a time.
class SexOperand {
 public:
  static std::vector<Option> options();

  // `locale` may be null only if the rule has no `sex`.
  SexOperand(Setup& setup, const Locale* locale);

  void read(const Batch& batch);
  // Why value `i` cannot be masked, as when its record lacks a parent; or null.
  const Fault* fault(size_t i) const { return operand_ ? readings_[i].fault : nullptr; }
  Sex sex(size_t i, Arena& arena) const;

 private:
  struct Words {
    SexWords usual;
    WordTable stated;
  };

  std::optional<OperandId> operand_;
  std::shared_ptr<const Words> words_;
  std::vector<Reading> readings_;
};

}  // namespace maskfile::algorithms
