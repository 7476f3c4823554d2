#pragma once

#include <memory>

#include "api/algorithm.h"

namespace maskfile::rules {

// `max_length`: makes a value invalid if its result has more characters.
class LengthLimit final : public Cloneable<LengthLimit> {
 public:
  LengthLimit(std::unique_ptr<Masker> algorithm, size_t most)
      : algorithm_(std::move(algorithm)), most_(most) {}
  LengthLimit(const LengthLimit& other) : LengthLimit(other.algorithm_->clone(), other.most_) {}

  void mask(const Batch& batch, Results& results) override {
    static constexpr Fault kTooLong{
        R"(its result has more characters than the rule's "max_length")",
        R"(raise "max_length", use a rule with shorter results, or add "on_invalid")"};
    algorithm_->mask(batch, results);
    for (size_t i = 0; i < batch.size(); ++i) {
      if (results.fault(i) == nullptr && !fits_length(results.text(i), most_)) results.reject(i, kTooLong);
    }
  }
  void unmask(const Batch& batch, Results& results) override { algorithm_->unmask(batch, results); }

 private:
  std::unique_ptr<Masker> algorithm_;
  size_t most_;
};

}  // namespace maskfile::rules
