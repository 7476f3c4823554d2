#include "config/totals.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

class TotalCompiler {
 public:
  TotalCompiler(PlanInProgress& work, Binder& binder) : work_(work), plan_(work.plan), binder_(binder) {}

  void compile(TargetId target) {
    const Json& json = *work_.targets[target];
    const Members keys(json, total_object().keys, work_.mistakes);
    if (!json.is_object()) return;
    if ((json.find("count") == nullptr) == (json.find("sum") == nullptr)) {
      return work_.mistakes.add(json, "a total needs either \"count\" or \"sum\"");
    }
    const Target& place = plan_.file.targets[target];
    Total total{.target = target,
                .slot = binder_.slot_for(place.layout, place.field),
                .is_sum = json.find("sum") != nullptr,
                .verify = keys.flag("verify", true),
                .modulo = keys.count("modulo", 0)};
    if (const Json* since = keys.find("since"))
      total.since = work_.require_layout(*since).value_or(kNoLayout);
    for (const Json* name : keys.texts("count")) add_count(*name, total);
    for (const Json* operand : keys.texts("sum")) add_sum(*operand, total);
    if (const Json* when = keys.find("when")) {
      for (Term& term : total.terms) {
        const Binder::Compiled compiled = binder_.try_compile(Binder::Kind::kCondition, term.layout, *when);
        term.when = compiled.program;
        term.slots.insert(term.slots.end(), compiled.slots.begin(), compiled.slots.end());
      }
    }
    for (Term& term : total.terms) {
      term.target = summed_target(term);
      note_hidden_fields(term, total);
    }
    check_order(json, total);
    waiting_.push_back(std::move(total));
  }

  // Puts a total after the others of its own record that it reads.
  void finish() {
    while (!waiting_.empty()) {
      const auto ready = std::ranges::find_if(waiting_, [&](const Total& total) {
        return std::ranges::none_of(waiting_, [&](const Total& other) { return reads(total, other); });
      });
      if (ready == waiting_.end()) {
        return work_.mistakes.add(*work_.targets[waiting_[0].target], "totals add each other up in a circle");
      }
      plan_.totals.push_back(std::move(*ready));
      waiting_.erase(ready);
    }
  }

 private:
  void add_count(const Json& name, Total& total) {
    const auto add = [&](size_t layout) {
      if (std::ranges::count(total.terms, layout, &Term::layout) == 0)
        total.terms.push_back({static_cast<LayoutId>(layout)});
    };
    if (name.text == "*") {
      total.counts_all = true;
      for (size_t layout = 0; layout < plan_.file.layouts.size(); ++layout) add(layout);
    } else if (const std::optional<LayoutId> layout = work_.require_layout(name)) {
      add(*layout);
    }
  }

  void add_sum(const Json& operand, Total& total) {
    try {
      const LayoutId layout = summed_layout(operand);
      const std::string prefix = plan_.file.layouts[layout].name + ".";
      Term term{layout, static_cast<ProgramId>(plan_.programs.size())};
      plan_.programs.push_back(filter::compile_operand(
          operand.text,
          [&](std::string_view spelling) {
            if (spelling.starts_with(prefix)) spelling.remove_prefix(prefix.size());
            return term.slots.emplace_back(binder_.resolve(layout, spelling, operand));
          },
          plan_.file.decimal_mark));
      for (const Slot slot : term.slots) note_summed(slot, operand);
      total.terms.push_back(std::move(term));
    } catch (const Error& error) {
      work_.mistakes.add(operand, error.what());
    }
  }

  // A format whose fields can hold several values must not let a sum take one for all.
  void note_summed(Slot slot, const Json& operand) {
    const Slot linked = plan_.links[slot].slot;
    plan_.file.slots[linked == filter::kNoSlot ? slot : linked].summed_at = operand.path();
  }

  // The layout that the operand's first field names; if it names none, the body's only layout.
  LayoutId summed_layout(const Json& operand) const {
    std::string first;
    filter::compile_operand(operand.text, [&](std::string_view spelling) {
      if (first.empty()) first = spelling;
      return Slot{0};
    });
    if (const std::optional<LayoutId> named = binder_.layout_prefix(first)) return *named;
    const std::vector<LayoutSpec>& layouts = plan_.file.layouts;
    if (std::ranges::count(layouts, Section::kBody, &LayoutSpec::section) == 1) {
      return std::ranges::find(layouts, Section::kBody, &LayoutSpec::section) - layouts.begin();
    }
    std::vector<std::string_view> known;
    known.reserve(layouts.size());
    for (const LayoutSpec& layout : layouts) known.push_back(layout.name);
    throw Error(Status::kUsage, concat("say whose field is added up, as in layout.field",
                                       did_you_mean(first.substr(0, first.find('.')), known)));
  }

  std::optional<TargetId> summed_target(const Term& term) const {
    if (term.amount == kNoProgram || term.when != kNoProgram) return std::nullopt;
    const Slot slot = filter::bare_field(*plan_.programs[term.amount]);
    if (slot == filter::kNoSlot) return std::nullopt;
    for (const TargetId id : plan_.file.layouts[term.layout].targets) {
      const Target& target = plan_.file.targets[id];
      if (target.action == Target::Action::kMask && target.field.name == plan_.file.slots[slot].field.name)
        return id;
    }
    return std::nullopt;
  }

  // Could the output hold something else than the input in this field?
  bool may_be_hidden(Slot slot) const {
    const SlotSpec& spec = plan_.file.slots[slot];
    const LayoutSpec& layout = plan_.file.layouts[spec.layout];
    return std::ranges::any_of(layout.targets, [&](TargetId id) {
      return work_.fields().overlap(layout, spec.field, plan_.file.targets[id]) != Overlap::kNo;
    });
  }

  void note_hidden_fields(Term& term, Total& total) {
    for (const Slot slot : term.slots) {
      SlotLink& link = plan_.links[slot];
      const bool is_hidden = may_be_hidden(link.slot != filter::kNoSlot ? link.slot : slot);
      total.sums_hidden = total.sums_hidden || (total.is_sum && is_hidden);
      link.is_hidden = is_hidden && link.parent != kNoLayout;
      term.reads_hidden_parent = term.reads_hidden_parent || link.is_hidden;
    }
  }

  void check_order(const Json& json, const Total& total) {
    const Section section = plan_.file.layouts[layout_of(total)].section;
    const bool counts_later = !total.counts_all && std::ranges::any_of(total.terms, [&](const Term& term) {
      return plan_.file.layouts[term.layout].section > section;
    });
    if (section == Section::kHeader || counts_later) {
      work_.mistakes.add(json,
                         "a total must come after the records that it counts: in a trailer or a body layout");
    }
  }

  LayoutId layout_of(const Total& total) const { return plan_.file.targets[total.target].layout; }

  bool reads(const Total& total, const Total& other) const {
    const LayoutId layout = layout_of(total);
    if (layout_of(other) != layout) return false;
    return std::ranges::any_of(total.terms, [&](const Term& term) {
      return term.layout == layout && std::ranges::any_of(term.slots, [&](Slot slot) {
               return work_.fields().overlap(plan_.file.layouts[layout], plan_.file.slots[slot].field,
                                             plan_.file.targets[other.target]) == Overlap::kYes;
             });
    });
  }

  PlanInProgress& work_;
  Plan& plan_;
  Binder& binder_;
  std::vector<Total> waiting_;
};

}  // namespace

void compile_totals(PlanInProgress& work, Binder& binder) {
  constexpr size_t kMaxTotals = 256;
  TotalCompiler compiler(work, binder);
  size_t count = 0;
  for (TargetId id = 0; id < work.targets.size(); ++id) {
    if (work.plan.file.targets[id].action != Target::Action::kTotal) continue;
    if (++count > kMaxTotals) {
      return work.mistakes.add(*work.targets[id],
                               concat("a format file may have ", kMaxTotals, " totals at most"));
    }
    compiler.compile(id);
  }
  compiler.finish();
}

}  // namespace maskfile
