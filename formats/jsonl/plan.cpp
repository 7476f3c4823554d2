#include "formats/jsonl/plan.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

namespace maskfile::jsonl {
namespace {

// Empty after a mistake.
json::Path compile_path(const FieldRef& field, Mistakes& mistakes) {
  if (field.kind != FieldRef::Kind::kName) {
    mistakes.add(field.where, concat(in_quotes(field.name),
                                     " is a position, but JSON Lines fields are paths such as "
                                     "a.b; for a key of that name, put it in double quotes"));
    return {};
  }
  try {
    json::Path path = json::parse_path(field.name);
    if (path.front().enters_object()) return path;
    mistakes.add(field.where, concat(in_quotes(field.name),
                                     " starts in an array, but each line is an object; "
                                     "start with a key"));
  } catch (const Error& error) {
    mistakes.add(field.where, error.what());
  }
  return {};
}

json::Path compile_single_path(const FieldRef& field, Mistakes& mistakes) {
  json::Path path = compile_path(field, mistakes);
  if (!json::fans_out(path)) return path;
  mistakes.add(field.where, concat(in_quotes(field.name),
                                   " may lead to several values, and one is needed here; "
                                   "name it with keys, indexes and selectors, without * or .."));
  return {};
}

json::Path compile_slot_path(const SlotSpec& slot, Mistakes& mistakes) {
  const FieldRef& field = slot.field;
  if (field.kind == FieldRef::Kind::kWhole) return {};
  json::Path path = compile_path(field, mistakes);
  if (!slot.summed_at.empty() && json::fans_out(path)) {
    mistakes.add(slot.summed_at,
                 concat(in_quotes(field.name),
                        " may lead to several values, but a sum takes one from each record; "
                        "list them by index or selector, as in [\"a[0]\", \"a[1]\"], without * or .."));
  } else if (std::count_if(path.begin(), path.end(), [](const json::Step& step) { return step.any_depth; }) >
             1) {
    mistakes.add(field.where,
                 concat(in_quotes(field.name), " is read as one value, so it may hold .. only once"));
  }
  return path;
}

void add_target(TargetId id, Target::Action action, const json::Path& path, LayoutPlan& layout) {
  if (path.empty()) return;
  if (action == Target::Action::kDrop) return layout.paths.drop(path, id);
  layout.paths.mask(path, id);
  if (action == Target::Action::kTotal) layout.totals.push_back(id);
}

void add_extraction(const ExtractSpec& extract, const LayoutSpec& layout, const PathPlan& plan,
                    LayoutPlan& into, Mistakes& mistakes) {
  Buffer lead;
  lead.append(into.extractions.empty() ? "{\"" : ",\"");
  append_json_escaped(extract.name, lead);
  lead.append("\":");
  into.extractions.push_back({&extract, std::string(lead.view())});
  const json::Path& path = into.extracted_paths.emplace_back(compile_single_path(extract.path, mistakes));

  for (const TargetId id : layout.targets) {
    const Target& target = plan.spec.targets[id];
    if (target.action == Target::Action::kDrop || path.empty() || plan.targets[id].empty()) continue;
    if (!json::may_overlap(plan.targets[id], path)) continue;
    mistakes.add(extract.path.where,
                 concat(in_quotes(extract.path.name), " cannot be extracted: it is masked by ",
                        in_quotes(target.field.name),
                        ", and the metadata would hold the original; remove one of them"));
  }
}

}  // namespace

PathPlan::PathPlan(const FileSpec& file_spec, Mistakes& mistakes)
    : spec(file_spec), layouts(spec.layouts.size()) {
  for (const Target& target : spec.targets) {
    const bool is_total = target.action == Target::Action::kTotal;
    targets.push_back(is_total ? compile_single_path(target.field, mistakes)
                               : compile_path(target.field, mistakes));
  }
  for (const SlotSpec& slot : spec.slots) slots.push_back(compile_slot_path(slot, mistakes));

  for (size_t i = 0; i < layouts.size(); ++i) {
    const LayoutSpec& layout = spec.layouts[i];
    for (const TargetId id : layout.targets) add_target(id, spec.targets[id].action, targets[id], layouts[i]);
    if (layout.keep_all) layouts[i].paths.keep({});
    for (const FieldRef& field : layout.keep) {
      const json::Path path = compile_path(field, mistakes);
      if (!path.empty()) layouts[i].paths.keep(path);
    }
    for (const ExtractSpec& extract : extracts_of(layout)) {
      add_extraction(extract, layout, *this, layouts[i], mistakes);
    }
  }
}

}  // namespace maskfile::jsonl
