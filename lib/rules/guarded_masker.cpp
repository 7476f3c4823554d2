#include "rules/guarded_masker.h"

#include <algorithm>

namespace maskfile::rules {

GuardedMasker::GuardedMasker(std::unique_ptr<Masker> algorithm, Marks marks, Reversal reversal,
                             std::vector<std::string> nulls)
    : algorithm_(std::move(algorithm)), marks_(marks), reversal_(reversal), nulls_(std::move(nulls)) {}

GuardedMasker::GuardedMasker(const GuardedMasker& other)
    : GuardedMasker(other.algorithm_->clone(), other.marks_, other.reversal_, other.nulls_) {}

void GuardedMasker::mask(const Batch& batch, Results& results) {
  static constexpr Fault kReadsAsNull{
      R"(the result is one of the format's "nulls", so it would pass for a missing value)",
      R"(give the rule a "scope", or an "on_invalid" rule)"};
  // Only a huge JSON record gives so large a batch, and an algorithm's scratch space grows with the batch.
  constexpr size_t kSlice = 64 << 10;
  if (batch.size() <= 2 * kSlice) {
    algorithm_->mask(batch, results);
  } else {
    for (size_t first = 0; first < batch.size(); first += kSlice) {
      const size_t size = std::min(kSlice, batch.size() - first);
      again_.reset(size);
      again_.bytes().set_limit(batch.context.result_limit());
      algorithm_->mask({batch.values.subspan(first, size), batch.cells.subspan(first, size), batch.context},
                       again_);
      for (size_t i = 0; i < size; ++i) results.copy(first + i, again_, i);
    }
  }
  results.mark_all(marks_);
  if (nulls_.empty()) return;
  for (size_t i = 0; i < batch.size(); ++i) {
    if (results.fault(i) == nullptr && std::ranges::count(nulls_, results.text(i)) != 0) {
      results.reject(i, kReadsAsNull);
    }
  }
}

void GuardedMasker::unmask(const Batch& batch, Results& results) {
  if (reversal_ == Reversal::kNone) return leave_alone(batch, results);
  algorithm_->unmask(batch, results);
  if (reversal_ == Reversal::kChecked) check_reversal(batch, results);
  results.mark_all(marks_);
}

void GuardedMasker::check_reversal(const Batch& batch, Results& originals) {
  static constexpr Fault kNoOriginal{"no value masks to this one, so reversing it would be a guess",
                                     "use the key and the format file that masked this file"};
  candidates_.clear();
  cells_.clear();
  for (size_t i = 0; i < batch.size(); ++i) {
    if (originals.fault(i) == nullptr && originals.text(i).empty()) originals.reject(i, kNoOriginal);
    if (originals.fault(i) != nullptr) continue;
    candidates_.push_back(originals.text(i));
    cells_.push_back(batch.cells[i]);
  }
  if (candidates_.empty()) return;
  again_.reset(candidates_.size());
  algorithm_->mask({candidates_, cells_, batch.context}, again_);
  for (size_t i = 0, next = 0; i < batch.size(); ++i) {
    if (originals.fault(i) != nullptr) continue;
    if (again_.fault(next) != nullptr || again_.text(next) != batch.values[i])
      originals.reject(i, kNoOriginal);
    ++next;
  }
}

void leave_alone(const Batch& batch, Results& results) {
  for (size_t i = 0; i < batch.size(); ++i) results.set(i, batch.values[i]);
}

}  // namespace maskfile::rules
