#include "config/watched_fields.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

using Fate = WatchedField::Fate;

// The target that changes the field. One that spells it the same way comes before a wildcard or a position.
std::optional<TargetId> target_of(const PlanInProgress& work, const LayoutSpec& layout, const FieldRef& field,
                                  bool& is_unclear) {
  const std::vector<Target>& targets = work.plan.file.targets;
  const auto is_same = [&](const FieldRef& other) { return equal_ignoring_case(other.name, field.name); };
  std::optional<TargetId> found;
  bool may_overlap = false;
  for (const TargetId id : layout.targets) {
    const Overlap overlap = work.fields().overlap(layout, field, targets[id]);
    if (overlap == Overlap::kYes && is_same(targets[id].field)) return id;
    if (overlap == Overlap::kYes && !found) found = id;
    may_overlap = may_overlap || overlap == Overlap::kUnknown;
  }
  if (std::ranges::any_of(layout.keep, is_same)) return std::nullopt;
  is_unclear = !found && may_overlap;
  return found;
}

void describe_fate(const PlanInProgress& work, const LayoutSpec& layout, const FieldRef& field,
                   const std::vector<RuleInputs>& inputs, WatchedField& watched) {
  const Plan& plan = work.plan;
  bool is_unclear = false;
  const std::optional<TargetId> id = target_of(work, layout, field, is_unclear);
  if (is_unclear) watched.fate = Fate::kUnclear;
  if (!id) return;
  if (plan.file.targets[*id].action != Target::Action::kMask) {
    watched.fate = Fate::kRemoved;
    return;
  }
  if (plan.rules[*id].rule.traits().keeps_value) return;
  watched.fate = Fate::kMasked;
  watched.rule = *work.targets[*id];
  watched.traits = plan.rules[*id].rule.traits();
  for (const std::vector<Slot>* slots : {&inputs[*id].read, &inputs[*id].tested, &inputs[*id].quoted}) {
    for (const Slot slot : *slots) {
      const std::string& name = plan.file.slots[slot].field.name;
      if (!equal_ignoring_case(name, field.name)) watched.reads.push_back(name);
    }
  }
}

}  // namespace

void bind_watched_fields(PlanInProgress& work, Binder& binder, const std::vector<RuleInputs>& inputs,
                         std::span<WatchedField> fields) {
  Plan& plan = work.plan;
  const std::vector<LayoutSpec>& layouts = plan.file.layouts;
  if (!fields.empty()) plan.watched.resize(layouts.size());
  const size_t headers = std::ranges::count(layouts, Section::kHeader, &LayoutSpec::section);
  for (WatchedField& watched : fields) {
    for (const size_t in_body : watched.layouts) {
      const size_t id = headers + in_body;
      if (id >= layouts.size()) continue;
      try {
        const FieldRef field = work.fields().parse(watched.spelling, watched.where);
        plan.watched[id].resize(fields.size(), filter::kNoSlot);
        plan.watched[id][&watched - fields.data()] = binder.slot_for(static_cast<LayoutId>(id), field);
        describe_fate(work, layouts[id], field, inputs, watched);
      } catch (const Error& error) {
        work.mistakes.add(watched.where, error.what());
      }
    }
  }
}

}  // namespace maskfile
