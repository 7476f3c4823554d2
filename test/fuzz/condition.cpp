// Conditions and operands. The first line is the text; the lines after it are the values of its fields.
#include "filter/condition.h"

#include <string>

#include "base/utf8.h"
#include "driver/target.h"

namespace maskfile::fuzz {
namespace {

class LineFields final : public filter::Fields {
 public:
  explicit LineFields(std::string_view lines) {
    while (!lines.empty()) values_.push_back(arena_.store(take_line(lines)));
  }
  std::string_view get(filter::Slot slot) override { return slot < values_.size() ? values_[slot] : ""; }

 private:
  Arena arena_;
  std::vector<std::string_view> values_;
};

void fuzz_condition(std::string_view bytes) {
  // A format file holds nothing else, and fields are decoded before a condition sees them.
  if (!utf8::is_valid(bytes)) return;
  const std::string text(take_line(bytes));
  LineFields fields(bytes);
  for (const auto compile : {filter::compile_condition, filter::compile_operand}) {
    filter::Slot slots = 0;
    std::shared_ptr<const filter::Program> program;
    try {
      program = compile(
          text, [&slots](std::string_view /*spelling*/) { return slots++; }, '.');
    } catch (const Error&) {
      continue;
    }
    filter::Evaluator evaluator(program);
    filter::Failure failure;
    if (compile == filter::compile_condition) {
      const bool holds = evaluator.holds(fields, failure);
      require(!holds || failure.fault == nullptr, "a condition that fails does not hold");
      require(evaluator.holds(fields, failure) == holds, "a condition gives the same answer twice");
    } else {
      Arena arena;
      require(utf8::is_valid(evaluator.text(fields, arena, failure)), "an operand is UTF-8");
    }
  }
}

const Target kCondition("condition", fuzz_condition);

}  // namespace
}  // namespace maskfile::fuzz
