#include "rules/fallback.h"

#include <algorithm>

#include "rules/guarded_masker.h"

namespace maskfile::rules {

// Passes every question on, and notes the cells whose record gave a fault for an answer.
class Fallback::FaultNotingContext final : public Context {
 public:
  FaultNotingContext(Context& records, std::vector<Unreadable>& notes) : records_(records), notes_(notes) {}

  void read(OperandId operand, std::span<const CellId> cells, std::span<Reading> out) override {
    records_.read(operand, cells, out);
    for (size_t i = 0; i < cells.size(); ++i) note(cells[i], out[i]);
  }
  Decision test(ConditionId condition, CellId cell) override {
    return note(cell, records_.test(condition, cell));
  }
  Reading original(FieldId field, CellId cell) override { return note(cell, records_.original(field, cell)); }
  size_t result_limit() const override { return records_.result_limit(); }
  Reading masked(FieldId field, CellId cell) override { return note(cell, records_.masked(field, cell)); }
  const Fault* refusal(CellId cell, std::string_view result, Marks marks) override {
    return records_.refusal(cell, result, marks);
  }

 private:
  template <class Answer>
  Answer note(CellId cell, Answer answer) {
    if (answer.fault != nullptr) notes_.emplace_back(cell, answer.fault);
    return answer;
  }

  Context& records_;
  std::vector<Unreadable>& notes_;
};

void Fallback::mask(const Batch& batch, Results& results) {
  unreadable_.clear();
  FaultNotingContext context(batch.context, unreadable_);
  first_.mask({batch.values, batch.cells, context}, first_results_);
  std::ranges::sort(unreadable_);

  invalid_.clear();
  places_.clear();
  for (size_t i = 0; i < batch.size(); ++i) {
    if (is_usable(batch, i) ||
        std::ranges::binary_search(unreadable_, Unreadable{batch.cells[i], first_results_.fault(i)})) {
      results.copy(i, first_results_, i);
    } else {
      invalid_.add(batch.values[i], batch.cells[i]);
      places_.push_back(i);
    }
  }

  invalid_.mask(second_, batch.context);
  for (size_t j = 0; j < places_.size(); ++j) {
    results.copy(places_[j], invalid_.results(), j);
    const bool is_kept = results.text(places_[j]) == batch.values[places_[j]] && !second_.traits().keyed;
    results.mark(places_[j], is_kept ? kFallbackMarks : kFallback);
  }
}

void Fallback::unmask(const Batch& batch, Results& results) {
  leave_alone(batch, results);
}

bool Fallback::is_usable(const Batch& batch, size_t i) const {
  if (first_results_.fault(i) != nullptr) return false;
  const std::string_view result = first_results_.text(i);
  return !whole_cell_ || result == batch.values[i] ||
         batch.context.refusal(batch.cells[i], result, first_results_.marks(i)) == nullptr;
}

}  // namespace maskfile::rules
