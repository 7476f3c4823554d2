// Two passes over the tree. The first, from left to right, makes a step of each test, so that fields are
// resolved and mistakes found in the order of the source. The second links the steps from right to left,
// since a step must know what follows it.

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.h"
#include "base/utf8.h"
#include "filter/condition.h"
#include "filter/operand_compiler.h"
#include "filter/pattern.h"
#include "filter/program.h"
#include "filter/text_tests.h"
#include "filter/tree.h"

namespace maskfile::filter {
namespace {

using Op = Step::Op;

Orders orders_of(Relation relation) {
  switch (relation) {
    case Relation::kLess:
      return kBelow;
    case Relation::kAtMost:
      return kBelow | kSame;
    case Relation::kGreater:
      return kAbove;
    case Relation::kAtLeast:
      return kAbove | kSame;
    default:
      return kSame;
  }
}

// Beyond any ShortDecimal, where a constant's exact size no longer matters.
constexpr int64_t kBeyondShort = 1'000'000'000'000'000'000;

Step::Bounds bounds_at_scale(const Decimal& constant, int scale) {
  const int shift = std::max(constant.scale - scale, 0);
  const Int128 rest = constant.units % power_of_ten(shift);
  const Int128 units = std::clamp<Int128>(constant.units / power_of_ten(shift), -kBeyondShort, kBeyondShort) *
                       power_of_ten(scale + shift - constant.scale);
  const auto held = static_cast<int64_t>(std::clamp<Int128>(units, -kBeyondShort, kBeyondShort));
  return {held - (rest < 0 ? 1 : 0), held + (rest > 0 ? 1 : 0)};
}

// A `like` with no `_`, and `%` only at its ends, is a plainer test.
void simplify_like(Step& step) {
  const std::string_view pattern = step.right.text;
  const size_t begin = pattern.find_first_not_of('%');
  if (begin == std::string_view::npos) return;
  const size_t end = pattern.find_last_not_of('%') + 1;
  const std::string core(pattern.substr(begin, end - begin));
  if (core.find_first_of("%_") != std::string::npos) return;
  if (begin == 0) {
    step.op = end == pattern.size() ? Op::kTextIs : Op::kTextStarts;
  } else {
    step.op = end == pattern.size() ? Op::kEndsWith : Op::kContains;
  }
  step.right.text = core;
}

// Picks the quickest operation that gives the same outcomes, where the right side is a constant.
void simplify(Step& step) {
  Operand& left = step.left;
  const Operand& right = step.right;
  if (left.is_constant() || !right.is_constant()) return;
  if (step.op == Op::kCompareValues && right.value && left.conversion == Operand::Conversion::kDecimal &&
      left.edits.empty()) {
    step.op = Op::kShortNumber;
    for (int scale = 0; scale < ShortDecimal::kMaxDigits; ++scale) {
      step.bounds.push_back(bounds_at_scale(*right.value, scale));
    }
  }
  if (right.text.empty()) return;
  if (step.op == Op::kLike) simplify_like(step);
  if (step.op == Op::kStartsWith) step.op = Op::kTextStarts;
  if (step.op == Op::kCompareTexts && step.orders == kSame) step.op = Op::kTextIs;
  // substr(x, 1, 2) = 'AB' is x starts with 'AB'.
  if (step.op == Op::kTextIs && !left.edits.empty() && left.edits.back().skip == 0 &&
      left.edits.back().length == utf8::length(right.text)) {
    left.edits.pop_back();
    step.op = Op::kTextStarts;
  }
}

class Compiler {
 public:
  Compiler(std::string_view source, const Resolver& resolve, char decimal_mark)
      : operands_(source, resolve, decimal_mark) {}

  Program compile(const Node& root) {
    program_.entry = link(plan(root), kTrue, kFalse);
    return std::move(program_);
  }

 private:
  // A Node whose tests have become steps, or constants.
  struct Planned {
    Node::Kind kind = Node::Kind::kConstant;
    bool negated = false;
    Label step = 0;
    std::vector<Planned> children;
  };

  Planned plan(const Node& node) {
    Planned planned = node.kind == Node::Kind::kTest ? plan_test(node) : Planned{node.kind};
    for (const Node& child : node.children) planned.children.push_back(plan(child));
    planned.negated = planned.negated != node.negated;
    return planned;
  }

  Planned plan_test(const Node& test) {
    const Term& left = test.terms.front();
    const Term& right = test.terms.back();
    switch (test.relation) {
      case Relation::kIsNull:
        return add(null_test(left));
      case Relation::kIn:
        return plan_in(left, std::span(test.terms).subspan(1));
      case Relation::kContains:
        return add(text_test(Op::kContains, left, right));
      case Relation::kStartsWith:
        return add(text_test(Op::kStartsWith, left, right));
      case Relation::kEndsWith:
        return add(text_test(Op::kEndsWith, left, right));
      case Relation::kLike:
        return add(text_test(Op::kLike, left, right));
      case Relation::kMatches:
        return add(pattern_test(left, right));
      default:
        return add(comparison(orders_of(test.relation), left, right));
    }
  }

  Step null_test(const Term& term) {
    Step step{.left = operands_.compile(term)};
    step.op = step.left.type == Type::kText ? Op::kTextIsNull : Op::kValueIsNull;
    return step;
  }

  Step text_test(Op op, const Term& left, const Term& right) {
    return {.op = op, .left = operands_.compile_text(left), .right = operands_.compile_text(right)};
  }

  Step comparison(Orders orders, const Term& left, const Term& right) {
    Step step{.orders = orders, .left = operands_.compile(left), .right = operands_.compile(right)};
    const Type type = step.left.type == Type::kText ? step.right.type : step.left.type;
    operands_.convert(step.left, type, left);
    operands_.convert(step.right, type, right);
    step.op = type == Type::kText ? Op::kCompareTexts : Op::kCompareValues;
    if (step.left.is_constant()) {
      std::swap(step.left, step.right);
      if (orders != kSame) step.orders ^= kBelow | kAbove;
    }
    return step;
  }

  Step pattern_test(const Term& left, const Term& right) {
    Step step = text_test(Op::kMatches, left, right);
    if (!step.right.is_constant())
      operands_.fail(right, "a pattern must be constant; write it in single quotes");
    const std::string pattern = std::exchange(step.right.text, {});
    operands_.at(right, [&pattern] { return Pattern(pattern); });
    step.automaton = Automaton(pattern);
    step.right.text = step.automaton.only_match();
    if (!step.right.text.empty()) {
      return {.op = Op::kTextIs, .left = std::move(step.left), .right = std::move(step.right)};
    }
    step.pattern = program_.patterns.size();
    program_.patterns.push_back(pattern);
    return step;
  }

  Planned plan_in(const Term& left, std::span<const Term> list) {
    Step step{.left = operands_.compile(left)};
    std::vector<Operand> members;
    Type type = step.left.type;
    for (const Term& term : list) {
      members.push_back(operands_.compile(term));
      if (type == Type::kText) type = members.back().type;
    }
    if (!std::ranges::all_of(members, &Operand::is_constant)) return plan_in_as_chain(left, list);

    operands_.convert(step.left, type, left);
    for (size_t i = 0; i < list.size(); ++i) {
      Operand& member = members[i];
      operands_.convert(member, type, list[i]);
      if (!member.text.empty()) step.texts.push_back(std::move(member.text));
      if (member.value) step.values.push_back(*member.value);
    }
    std::ranges::sort(step.texts, sorts_before);
    std::ranges::sort(step.values, [](const Decimal& a, const Decimal& b) { return compare(a, b) < 0; });
    step.op = type == Type::kText ? Op::kTextIn : Op::kValueIn;
    return add(std::move(step));
  }

  // With a field in the list: x is not null and (x = a or x = b).
  Planned plan_in_as_chain(const Term& left, std::span<const Term> list) {
    Planned present = add(null_test(left));
    present.negated = !present.negated;
    Planned any{Node::Kind::kOr};
    for (const Term& term : list) any.children.push_back(add(comparison(kSame, left, term)));
    return {.kind = Node::Kind::kAnd, .children = {std::move(present), std::move(any)}};
  }

  Planned add(Step step) {
    if (step.left.is_constant() && step.right.is_constant()) {
      return {Node::Kind::kConstant, !constant_outcome(std::move(step), program_)};
    }
    simplify(step);
    for (const Operand* operand : {&step.left, &step.right}) {
      program_.needs_scratch |= std::ranges::any_of(operand->edits, &Operand::Edit::lowers);
    }
    return {Node::Kind::kTest, false, append(std::move(step))};
  }

  Label append(Step step) {
    program_.steps.push_back(std::move(step));
    return static_cast<Label>(program_.steps.size() - 1);
  }

  // Returns where the evaluation of `node` starts.
  Label link(const Planned& node, Label if_true, Label if_false) {
    if (node.negated) std::swap(if_true, if_false);
    Label step = node.step;
    switch (node.kind) {
      case Node::Kind::kConstant:
        return if_true;
      case Node::Kind::kAnd:
        for (size_t i = node.children.size(); i-- != 0;) if_true = link(node.children[i], if_true, if_false);
        return if_true;
      case Node::Kind::kOr:
        for (size_t i = node.children.size(); i-- != 0;) if_false = link(node.children[i], if_true, if_false);
        return if_false;
      case Node::Kind::kXor: {
        Step parity{Op::kParity};
        for (const Planned& child : node.children) {
          const Label branch = link(child, kTrue, kFalse);
          if (branch == kTrue) std::swap(if_true, if_false);
          if (branch < kFalse) parity.branches.push_back(branch);
        }
        if (parity.branches.empty()) return if_false;
        step = append(std::move(parity));
        break;
      }
      case Node::Kind::kTest:
        break;
    }
    program_.steps[step].if_true = if_true;
    program_.steps[step].if_false = if_false;
    return step;
  }

  OperandCompiler operands_;
  Program program_;
};

}  // namespace

std::shared_ptr<const Program> compile_condition(std::string_view text, const Resolver& resolve,
                                                 char decimal_mark) {
  return std::make_shared<const Program>(
      Compiler(text, resolve, decimal_mark).compile(parse_condition(text)));
}

std::shared_ptr<const Program> compile_operand(std::string_view text, const Resolver& resolve,
                                               char decimal_mark) {
  return std::make_shared<const Program>(
      Program{.operand = OperandCompiler(text, resolve, decimal_mark).compile(parse_operand(text))});
}

}  // namespace maskfile::filter
