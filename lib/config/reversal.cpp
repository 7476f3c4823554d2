#include "config/reversal.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

bool changes_field(const Plan& plan, TargetId id) {
  const FieldRule& rule = plan.rules[id];
  return plan.file.targets[id].action != Target::Action::kMask || !rule.rule.traits().reversible ||
         rule.restores_some;
}

// Could a selector in the target's path choose other elements in the masked file than it did in the original?
bool has_changed_selector(const Plan& plan, const Target& target) {
  return std::ranges::any_of(plan.file.layouts[target.layout].targets, [&](TargetId other) {
    return changes_field(plan, other) &&
           plan.type->fields->is_selected_by(target.field, plan.file.targets[other].field);
  });
}

// Could the slot read differently in the masked file than it did in the original?
Overlap is_changed(const Plan& plan, Slot slot) {
  const SlotSpec& spec = plan.file.slots[slot];
  const LayoutSpec& layout = plan.file.layouts[spec.layout];
  const bool is_linked = plan.links[slot].slot != filter::kNoSlot;
  Overlap worst = is_linked ? is_changed(plan, plan.links[slot].slot) : Overlap::kNo;
  for (const TargetId id : layout.targets) {
    if (changes_field(plan, id))
      worst = std::max(worst, plan.type->fields->overlap(layout, spec.field, plan.file.targets[id]));
  }
  return worst;
}

bool is_displaced(const Plan& plan, const Target& target) {
  return std::ranges::any_of(plan.file.layouts[target.layout].targets, [&](TargetId id) {
    const Target& other = plan.file.targets[id];
    return other.action == Target::Action::kDrop &&
           plan.type->fields->is_displaced_by(target.field, other.field);
  });
}

// How many characters of a record precede all that masking changes.
size_t unchanged_start(const Plan& plan, const LayoutSpec& layout) {
  size_t start = SIZE_MAX;
  for (const TargetId id : layout.targets) {
    if (changes_field(plan, id))
      start = std::min(start, plan.type->fields->characters_before(layout, plan.file.targets[id].field));
  }
  return start;
}

// A masked record that no longer gets its layout would be reversed by another's rules, without a sign.
void refuse_guessed_routes(PlanInProgress& work, const std::vector<Slot>& routing) {
  const Plan& plan = work.plan;
  const std::vector<LayoutSpec>& layouts = plan.file.layouts;
  const bool has_choice = std::ranges::count(layouts, Section::kBody, &LayoutSpec::section) > 1;
  for (const Slot slot : routing) {
    const SlotSpec& spec = plan.file.slots[slot];
    const LayoutSpec& layout = layouts[spec.layout];
    const Overlap changed = is_changed(plan, slot);
    bool is_guess = changed == Overlap::kYes;
    if (changed == Overlap::kUnknown && has_choice && layout.section == Section::kBody) {
      const filter::Program& when = *plan.programs[plan.routes[spec.layout].when];
      is_guess = spec.field.kind != FieldRef::Kind::kWhole ||
                 filter::characters_read(when, slot) > unchanged_start(plan, layout);
    }
    if (!is_guess) continue;
    work.mistakes.add(
        spec.field.where,
        "cannot unmask: this condition may read a masked field, so a record's layout would be a guess; "
        "let it name a kept field");
  }
}

void choose_reversals(PlanInProgress& work, const std::vector<RuleInputs>& inputs) {
  Plan& plan = work.plan;
  const auto reads_changed = [&](const std::vector<Slot>& slots) {
    return std::ranges::any_of(slots, [&](Slot slot) { return is_changed(plan, slot) != Overlap::kNo; });
  };
  std::vector<TargetId> left_alone;
  for (TargetId id = 0; id < plan.rules.size(); ++id) {
    const Target& target = plan.file.targets[id];
    const FieldRule& rule = plan.rules[id];
    if (target.action == Target::Action::kTotal) continue;
    const bool is_reversed =
        rule.restores_some && !reads_changed(inputs[id].read) && inputs[id].quoted.empty();
    if (is_reversed &&
        (rule.has_fallback || reads_changed(inputs[id].tested) || has_changed_selector(plan, target))) {
      work.mistakes.add(*work.targets[id],
                        concat("cannot unmask: with ",
                               rule.has_fallback ? "\"on_invalid\"" : "a condition on a masked field",
                               ", which rule gave a value would be a guess; to leave the field masked, move "
                               "it to \"keep\" in a copy of the format file"));
    }
    if (is_reversed && is_displaced(plan, target)) {
      work.mistakes.add(*work.targets[id],
                        "cannot unmask: after a dropped element, this index would be a guess");
    }
    if (!is_reversed) left_alone.push_back(id);
    if (!rule.rule.traits().reversible || is_reversed != rule.restores_some) {
      const bool has_many_layouts = plan.file.layouts.size() > 1;
      plan.unrestored.push_back(concat(
          has_many_layouts ? plan.file.layouts[target.layout].name + "." : "", target.field.name, " (",
          target.action == Target::Action::kDrop ? "dropped" : rule.label, is_reversed ? ", in part)" : ")"));
    }
  }
  for (const TargetId id : left_alone) plan.rules[id].rule = Rule();
}

// A header, a trailer or the body's only layout is known by its place, so a `when` that masking may have
// made false can go. Returns the slots that routing still reads.
std::vector<Slot> forget_changed_routes(Plan& plan, std::vector<Slot> routing) {
  const std::vector<LayoutSpec>& layouts = plan.file.layouts;
  const bool has_choice = std::ranges::count(layouts, Section::kBody, &LayoutSpec::section) > 1;
  for (const Slot slot : routing) {
    const LayoutId layout = plan.file.slots[slot].layout;
    if ((!has_choice || layouts[layout].section != Section::kBody) && is_changed(plan, slot) == Overlap::kYes)
      plan.routes[layout].when = kNoProgram;
  }
  std::erase_if(routing,
                [&](Slot slot) { return plan.routes[plan.file.slots[slot].layout].when == kNoProgram; });
  return routing;
}

bool is_dropped(const Plan& plan, const SlotSpec& slot) {
  const LayoutSpec& layout = plan.file.layouts[slot.layout];
  return std::ranges::any_of(layout.targets, [&](TargetId id) {
    const Target& target = plan.file.targets[id];
    return target.action == Target::Action::kDrop &&
           plan.type->fields->overlap(layout, slot.field, target) == Overlap::kYes;
  });
}

// Has masking taken away what tells the body's layouts apart? A masked field may still route its record, and
// does no harm if a last layout takes whatever is left.
bool has_lost_routes(const Plan& plan, const std::vector<Slot>& routing) {
  bool takes_the_rest = false;
  for (size_t id = 0; id < plan.routes.size(); ++id) {
    if (plan.file.layouts[id].section == Section::kBody && plan.routes[id].when == kNoProgram)
      takes_the_rest = true;
  }
  return std::ranges::any_of(routing, [&](Slot slot) {
    const SlotSpec& spec = plan.file.slots[slot];
    return is_dropped(plan, spec) ||
           (!takes_the_rest && !plan.file.has_segments && is_changed(plan, slot) == Overlap::kYes);
  });
}

// Lets the body's first layout take every record and list its fields as they come. Columns of fixed width
// cannot be found that way.
void read_body_as_one_layout(Plan& plan) {
  LayoutSpec& layout = *std::ranges::find(plan.file.layouts, Section::kBody, &LayoutSpec::section);
  if (!layout.columns.empty() && layout.columns[0].width != 0) return;
  for (size_t id = 0; id < plan.routes.size(); ++id) {
    if (plan.file.layouts[id].section == Section::kBody) plan.routes[id].when = kNoProgram;
  }
  for (const TargetId id : layout.targets) plan.file.targets[id].optional = true;
  if (!layout.columns.empty()) layout.columns = {ColumnSpec{.name = "$1"}};
  layout.name = "any";
  layout.targets.clear();
  layout.keep.clear();
  layout.keep_all = true;
  layout.ragged = true;
}

// A reader that only lists fields can do without the positions that drops have made uncertain.
void forget_unplaceable_positions(Plan& plan, const std::vector<Slot>& routing) {
  FileSpec trial = plan.file;
  Mistakes unplaceable;
  plan.type->fields->remove_drops(trial, unplaceable);
  if (unplaceable.empty()) return;

  FileSpec& file = plan.file;
  const auto is_position = [](const FieldRef& field) { return field.kind == FieldRef::Kind::kPosition; };
  for (LayoutSpec& layout : file.layouts) {
    layout.keep_all = true;
    std::erase_if(layout.keep, [](const FieldRef& field) { return field.kind != FieldRef::Kind::kName; });
    std::erase_if(layout.targets, [&](TargetId id) {
      Target& target = file.targets[id];
      const bool is_forgotten = target.action == Target::Action::kMask && is_position(target.field);
      target.optional = target.optional || is_forgotten;
      return is_forgotten;
    });
  }
  for (Slot slot = 0; slot < file.slots.size(); ++slot) {
    const auto reads_it = [&](Slot routed) { return routed == slot || plan.links[routed].slot == slot; };
    if (std::ranges::none_of(routing, reads_it)) file.slots[slot].field.position = 0;
  }
}

}  // namespace

void adapt_to_masked_file(PlanInProgress& work, const std::vector<RuleInputs>& inputs,
                          const std::vector<Slot>& routing) {
  Plan& plan = work.plan;
  std::vector<Slot> needed = routing;
  for (Route& route : plan.routes) route.filter = kNoProgram;
  if (plan.mode == Mode::kUnmask) {
    refuse_guessed_routes(work, routing);
    choose_reversals(work, inputs);
  } else {
    needed = forget_changed_routes(plan, routing);
    if (has_lost_routes(plan, needed)) {
      read_body_as_one_layout(plan);
      std::erase_if(needed,
                    [&](Slot slot) { return plan.routes[plan.file.slots[slot].layout].when == kNoProgram; });
    }
    forget_unplaceable_positions(plan, needed);
    for (FieldRule& field : plan.rules) field.rule = Rule();
    plan.totals.clear();
  }
  // What was dropped or filtered out may be missing now.
  for (Slot slot = 0; slot < plan.file.slots.size(); ++slot) {
    SlotSpec& spec = plan.file.slots[slot];
    spec.may_be_parent = spec.may_be_parent || std::ranges::count(needed, slot) == 0;
  }
  work.fields().remove_drops(plan.file, work.mistakes);
}

}  // namespace maskfile
