// What a rule gives depends on its options, its lists, the rules inside it and, for a plugin, on code that we
// cannot see. So each rule is tried on made-up numbers of every length that its field can hold. Which lengths
// it takes must not depend on the key, since that decides what it is shown and so what it gives.
#include "config/number_rules.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

// Among their first digits are dates in the usual orders, and a card number.
constexpr std::string_view kTrialDigits[] = {"1111111111", "1999010112", "1201199912", "4111111111"};

// A record in which every other field is 1, and every condition has the same outcome.
class TrialRecord final : public Context {
 public:
  explicit TrialRecord(bool conditions_hold) : conditions_hold_(conditions_hold) {}

  void read(OperandId /*operand*/, std::span<const CellId> /*cells*/, std::span<Reading> out) override {
    std::ranges::fill(out, one());
  }
  Decision test(ConditionId /*condition*/, CellId /*cell*/) override { return {conditions_hold_}; }
  Reading original(FieldId /*field*/, CellId /*cell*/) override { return one(); }
  Reading masked(FieldId /*field*/, CellId /*cell*/) override { return one(); }
  const Fault* refusal(CellId /*cell*/, std::string_view /*result*/, Marks /*marks*/) override {
    return nullptr;
  }

 private:
  Reading one() { return {arena_.store("1")}; }

  bool conditions_hold_;
  Arena arena_;
};

struct TrialOutcome {
  size_t numbers = 0;  // of the results that differ from their values
  size_t texts = 0;
  size_t shortest_taken = 0;  // 0 if it took no value
  bool is_numeric = true;
  bool takes_zero = false;
};

class RuleTrial {
 public:
  RuleTrial(const Rule& rule, bool conditions_hold) : rule_(rule), record_(conditions_hold) {}

  TrialOutcome run(size_t most_digits) {
    TrialOutcome outcome;
    for (size_t size = 1; size <= most_digits; ++size) {
      for (const std::string_view digits : kTrialDigits) {
        std::string value(digits);
        value.resize(size, '1');
        if (!takes(value)) continue;
        if (outcome.shortest_taken == 0) outcome.shortest_taken = size;
        outcome.is_numeric &= (results_.marks(0) & kNumeric) != 0;
        if (results_.text(0) != value) ++(parse_decimal(results_.text(0)) ? outcome.numbers : outcome.texts);
      }
    }
    outcome.takes_zero = outcome.shortest_taken <= 1 || takes(std::string(outcome.shortest_taken, '0'));
    return outcome;
  }

 private:
  bool takes(std::string_view digits) {
    const std::string_view value = arena_.store(digits);
    const CellId cell = 0;
    rule_.mask({{&value, 1}, {&cell, 1}, record_}, results_);
    return results_.fault(0) == nullptr && (results_.marks(0) & kFallback) == 0;
  }

  Rule rule_;
  TrialRecord record_;
  Results results_;
  Arena arena_;
};

// False if the rule gives no numbers.
bool fit_rule(const FieldRule& rule, size_t digits, Target& target) {
  for (const bool conditions_hold : {false, true}) {
    const TrialOutcome outcome = RuleTrial(rule.rule, conditions_hold).run(digits);
    if (outcome.texts > outcome.numbers) return false;
    // fpe turns 42 into 07 as readily as into 70, so it stays one-to-one only on a fixed count of digits.
    const bool permutes_any_digits =
        rule.restores_some && !outcome.is_numeric && outcome.shortest_taken == 1 && outcome.numbers != 0;
    target.fewest_digits =
        std::max(target.fewest_digits, permutes_any_digits ? digits : outcome.shortest_taken);
    target.zero_is_null |= !outcome.takes_zero;
  }
  return true;
}

}  // namespace

void fit_rules_to_numbers(PlanInProgress& work, const Algorithms& algorithms) {
  FileSpec& file = work.plan.file;
  for (TargetId id = 0; id < file.targets.size(); ++id) {
    Target& target = file.targets[id];
    const FieldRule& rule = work.plan.rules[id];
    const size_t digits =
        rule.rule ? work.fields().digits_of_number(file.layouts[target.layout], target.field) : 0;
    if (digits == 0) continue;
    const Algorithm* algorithm = find_algorithm(algorithms, rule.algorithm);
    if ((algorithm == nullptr || !algorithm->takes_no_numbers) && fit_rule(rule, digits, target)) continue;
    work.mistakes.add(*work.targets[id],
                      concat("the column holds only numbers, and ", in_quotes(rule.label),
                             " does not give them; use integer, noise, or a constant that is a number"));
  }
}

}  // namespace maskfile
