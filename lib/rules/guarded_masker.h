#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api/masker.h"

namespace maskfile::rules {

// An algorithm as a rule uses it: its results are marked, and unmasking is safe to ask for.
class GuardedMasker final : public Cloneable<GuardedMasker> {
 public:
  enum class Reversal {
    kNone,     // unmask() returns the values
    kTrusted,  // the algorithm's unmask()
    kChecked,  // the same, and its results must mask to the values again
  };

  // A result that is among `nulls` becomes invalid.
  GuardedMasker(std::unique_ptr<Masker> algorithm, Marks marks, Reversal reversal,
                std::vector<std::string> nulls);
  GuardedMasker(const GuardedMasker& other);

  void mask(const Batch& batch, Results& results) override;
  void unmask(const Batch& batch, Results& results) override;

 private:
  void check_reversal(const Batch& batch, Results& originals);

  std::unique_ptr<Masker> algorithm_;
  Marks marks_;
  Reversal reversal_;
  std::vector<std::string> nulls_;
  std::vector<std::string_view> candidates_;
  std::vector<CellId> cells_;
  Results again_;
};

// Gives each value as its own result.
void leave_alone(const Batch& batch, Results& results);

}  // namespace maskfile::rules
