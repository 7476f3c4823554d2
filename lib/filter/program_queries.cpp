// What the loader and the engine may ask about a compiled program without running it.

#include <algorithm>
#include <span>

#include "filter/condition.h"
#include "filter/program.h"

namespace maskfile::filter {

bool gives_file_text(const Program& operand) {
  return operand.operand.type == Type::kText;
}

size_t characters_read(const Program& condition, Slot slot) {
  size_t most = 0;
  for (const Step& step : condition.steps) {
    for (const Operand* operand : {&step.left, &step.right}) {
      if (operand->slot != slot) continue;
      const Operand::Edit first = operand->edits.empty() ? Operand::Edit{} : operand->edits[0];
      const bool tests_start = operand->edits.empty() && step.op == Step::Op::kTextStarts;
      most = std::max(most, tests_start ? step.right.text.size()
                                        : first.skip + std::min(first.length, SIZE_MAX - first.skip));
    }
  }
  return most;
}

std::optional<FirstTest> first_test(const Program& condition) {
  if (condition.entry >= condition.steps.size()) return std::nullopt;
  const Step& step = condition.steps[condition.entry];
  const bool is_list = step.op == Step::Op::kTextIn;
  if ((!is_list && step.op != Step::Op::kTextIs) || !step.left.is_bare_field() || step.if_false != kFalse)
    return std::nullopt;
  return FirstTest{step.left.slot, is_list ? std::span(step.texts) : std::span(&step.right.text, 1),
                   step.if_true == kTrue};
}

Slot bare_field(const Program& operand) {
  return operand.operand.is_bare_field() ? operand.operand.slot : kNoSlot;
}

}  // namespace maskfile::filter
