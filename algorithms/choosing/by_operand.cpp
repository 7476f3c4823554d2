#include "algorithms/choosing/by_operand.h"

namespace maskfile::algorithms {
namespace {

constexpr Fault kNullBy{R"(the field that its rule's "by" reads is null)",
                        R"(choose a "by" that every record has, or give the rule an "on_invalid")"};

}  // namespace

ByOperand::ByOperand(Setup& setup) {
  if (setup.has("by")) operand_ = setup.operand("by");
}

void ByOperand::read(const Batch& batch) {
  texts_.resize(batch.size());
  if (!operand_) return;
  readings_.assign(batch.size(), {});
  batch.context.read(*operand_, batch.cells, readings_);
  for (size_t i = 0; i < batch.size(); ++i) {
    Reading& reading = readings_[i];
    texts_[i] = reading.text;
    if (reading.text.empty() && reading.fault == nullptr) reading.fault = &kNullBy;
  }
}

}  // namespace maskfile::algorithms
