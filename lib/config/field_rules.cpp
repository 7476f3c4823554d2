#include "config/field_rules.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "config/file_locale.h"

namespace maskfile {
namespace {

class LayoutBindings final : public Bindings {
 public:
  LayoutBindings(Binder& binder, LayoutId layout, RuleInputs& inputs)
      : binder_(binder), layout_(layout), inputs_(inputs) {}

  OperandId operand(std::string_view text, const Json& where) override {
    const std::string operand = binder_.fields().as_operand(text);
    return OperandId{note(binder_.compile(Binder::Kind::kOperand, layout_, operand, where), inputs_.read)};
  }
  ConditionId condition(std::string_view text, const Json& where) override {
    return ConditionId{note(binder_.compile(Binder::Kind::kCondition, layout_, text, where), inputs_.tested)};
  }
  FieldId field(std::string_view name, const Json& where) override {
    return note_quoted(binder_.fields().parse(name, where.path()));
  }
  FieldId formula_field(std::string_view spelling, const Json& where) override {
    return note_quoted(binder_.fields().parse_in_condition(spelling, where.path()));
  }

 private:
  FieldId note_quoted(const FieldRef& field) {
    if (field.kind == FieldRef::Kind::kWhole) throw Error(Status::kUsage, "name single fields here, not $0");
    return FieldId{inputs_.quoted.emplace_back(binder_.slot_for(layout_, field))};
  }
  static ProgramId note(const Binder::Compiled& compiled, std::vector<Slot>& slots) {
    slots.insert(slots.end(), compiled.slots.begin(), compiled.slots.end());
    return compiled.program;
  }

  Binder& binder_;
  LayoutId layout_;
  RuleInputs& inputs_;
};

// For a named rule that no field uses: its syntax can be checked, though it has no layout.
class UnboundBindings final : public Bindings {
 public:
  OperandId operand(std::string_view text, const Json& /*where*/) override {
    filter::compile_operand(text, any_slot);
    return {};
  }
  ConditionId condition(std::string_view text, const Json& /*where*/) override {
    filter::compile_condition(text, any_slot);
    return {};
  }
  FieldId field(std::string_view /*name*/, const Json& /*where*/) override { return {}; }

 private:
  static Slot any_slot(std::string_view /*spelling*/) { return 0; }
};

// Rules that are built from each other's results must not form a circle, nor too long a chain.
class QuotationCheck {
 public:
  QuotationCheck(PlanInProgress& work, const std::vector<RuleInputs>& inputs)
      : work_(work), file_(work.plan.file), inputs_(inputs), visits_(inputs.size()) {}

  void visit(TargetId id, size_t depth = 0) {
    constexpr size_t kLongestChain = 32;
    if (visits_[id] == Visit::kDone) return;
    if (visits_[id] == Visit::kOpen || depth > kLongestChain) {
      return work_.mistakes.add(
          *work_.targets[id],
          concat("fields are built from each other's results in a circle, or in a chain of over ",
                 kLongestChain, "; take this one out of it"));
    }
    visits_[id] = Visit::kOpen;
    const LayoutSpec& layout = file_.layouts[file_.targets[id].layout];
    for (const Slot slot : inputs_[id].quoted) {
      for (const TargetId other : layout.targets) {
        const Target& target = file_.targets[other];
        if (target.action == Target::Action::kMask &&
            work_.fields().overlap(layout, file_.slots[slot].field, target) == Overlap::kYes) {
          visit(other, depth + 1);
        }
      }
    }
    visits_[id] = Visit::kDone;
  }

 private:
  enum class Visit { kNotYet, kOpen, kDone };

  PlanInProgress& work_;
  const FileSpec& file_;
  const std::vector<RuleInputs>& inputs_;
  std::vector<Visit> visits_;
};

}  // namespace

std::vector<RuleInputs> compile_field_rules(PlanInProgress& work, Binder& binder, RuleSetting setting) {
  std::vector<Target>& targets = work.plan.file.targets;
  std::vector<RuleInputs> inputs(targets.size());
  work.plan.rules.resize(targets.size());
  std::map<std::pair<LayoutId, std::string>, TargetId> firsts;
  RuleCompiler compiler(std::move(setting), work.mistakes);
  for (TargetId id = 0; id < targets.size(); ++id) {
    work.plan.rule_owners.push_back(id);
    if (targets[id].action != Target::Action::kMask) continue;
    LayoutBindings bindings(binder, targets[id].layout, inputs[id]);
    work.plan.rules[id] = compiler.compile(*work.targets[id], bindings);
    targets[id].optional = work.plan.rules[id].optional;
    // A rule that quotes other fields may be running while theirs run.
    if (!inputs[id].quoted.empty()) continue;
    work.plan.rule_owners[id] =
        firsts.emplace(std::pair(targets[id].layout, to_text(*work.targets[id])), id).first->second;
  }
  work.plan.file.must_be_utf8 = compiler.has_accented_locale() && assumes_utf8(work.plan);
  UnboundBindings unbound;
  if (work.checks_unused_rules) compiler.check_unused(unbound);

  QuotationCheck check(work, inputs);
  for (TargetId id = 0; id < targets.size(); ++id) check.visit(id);
  return inputs;
}

}  // namespace maskfile
