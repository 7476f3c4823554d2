#pragma once

#include <utility>
#include <vector>

#include "api/masker.h"
#include "api/sub_batch.h"

namespace maskfile::rules {

// A rule with `on_invalid`. Only an invalid value falls back: one whose record could not be read, as when
// its parent is missing, keeps that fault.
class Fallback final : public Cloneable<Fallback> {
 public:
  // `whole_cell`: the results go to the file as they are, so one that it cannot hold is invalid too.
  Fallback(Rule first, Rule second, bool whole_cell)
      : first_(std::move(first)), second_(std::move(second)), whole_cell_(whole_cell) {}

  void mask(const Batch& batch, Results& results) override;
  // Nothing tells which of the two rules gave a result, so the values stay.
  void unmask(const Batch& batch, Results& results) override;

 private:
  class FaultNotingContext;
  using Unreadable = std::pair<CellId, const Fault*>;

  bool is_usable(const Batch& batch, size_t i) const;

  Rule first_;
  Rule second_;
  bool whole_cell_;
  Results first_results_;
  std::vector<Unreadable> unreadable_;
  SubBatch invalid_;
  std::vector<size_t> places_;  // of the invalid values in the batch
};

}  // namespace maskfile::rules
