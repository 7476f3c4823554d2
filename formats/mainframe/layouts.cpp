#include "formats/mainframe/layouts.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile::mainframe {
namespace {

bool is_binary_field(const Field& field) {
  return field.number && field.number->usage != Usage::kZoned;
}

void check_rest(const RecordShape& shape, const FieldRef& rest, Mistakes& mistakes) {
  const auto is_plain = [](const Field& field) { return !field.number && !field.repeats; };
  if (std::ranges::all_of(std::span(shape.fields()).subspan(rest.position), is_plain)) return;
  mistakes.add(rest.where, concat(rest.name, " would take in numbers or tables; name each column"));
}

BoundLayout bind_layout(const FileSpec& spec, const LayoutSpec& layout, const ColumnMap& map,
                        bool has_one_length, Mistakes& mistakes) {
  const RecordShape* declared = declared_shape(layout);
  BoundLayout bound{declared != nullptr ? *declared : RecordShape(layout.columns)};
  bound.treatments.resize(bound.shape.fields().size());
  for (const ColumnMap::Step& step : map.steps) {
    if (step.position >= bound.treatments.size()) continue;
    const Target& target = spec.targets[step.target];
    const Field& field = bound.shape.fields()[step.position];
    const size_t digits = field.number ? std::min(target.fewest_digits, field.number->picture.size) : 0;
    bound.treatments[step.position] = {step.target, step.action, step.rest, digits,
                                       field.number && target.zero_is_null};
    bound.has_drops |= step.action == Target::Action::kDrop;
    if (step.rest) check_rest(bound.shape, target.field, mistakes);
    if (field.counts_items) {
      mistakes.add(target.field.where,
                   concat(in_quotes(field.name), " says how many items a table has; keep it"));
    } else if (step.action == Target::Action::kDrop && field.repeats && bound.shape.varies() &&
               has_one_length) {
      mistakes.add(target.field.where,
                   "without this column, records would differ in length; mask it instead");
    }
  }
  return bound;
}

void check_slot(const SlotSpec& slot, const SlotPlace& place, const RecordShape& shape, Mistakes& mistakes) {
  if (place.kind == FieldRef::Kind::kWhole) {
    if (!slot.summed_at.empty()) mistakes.add(slot.summed_at, "name a column here, not $0");
  } else if (place.position < shape.fields().size() && shape.fields()[place.position].repeats) {
    mistakes.add(slot.field.where,
                 concat(in_quotes(slot.field.name),
                        " occurs several times, so it has no one value; to read an item, give "
                        "it a column of its own"));
  }
}

std::vector<Span> find_binary_spans(const std::vector<BoundLayout>& layouts) {
  std::vector<Span> all;
  for (const BoundLayout& layout : layouts) {
    for (const Placement& placement : layout.shape.fullest()) {
      if (is_binary_field(layout.shape.fields()[placement.field]))
        all.push_back({placement.offset, placement.offset + placement.width});
    }
  }
  std::ranges::sort(all, {}, &Span::begin);
  std::vector<Span> merged;
  for (const Span span : all) {
    if (merged.empty() || merged.back().end < span.begin) merged.push_back(span);
    merged.back().end = std::max(merged.back().end, span.end);
  }
  return merged;
}

// A line end is looked for only outside the binary spans, so no line may have to end inside one.
void check_lines(const Layouts& layouts, Mistakes& mistakes) {
  for (size_t id = 0; id < layouts.bound.size(); ++id) {
    const RecordShape& shape = layouts.bound[id].shape;
    const auto hides_end = [&shape](Span span) {
      if (shape.varies()) return span.end > shape.steady_width();
      return shape.width() != 0 && span.begin <= shape.width() && shape.width() < span.end;
    };
    if (std::ranges::none_of(layouts.binary_spans, hides_end)) continue;
    mistakes.add(
        layouts.spec.layouts[id].where,
        "its line end could not be told from a packed or binary byte; the file needs \"record_length\" "
        "or \"record_format\": \"rdw\"");
  }
}

}  // namespace

Layouts::Layouts(const FileSpec& file, Division how, Mistakes& mistakes)
    : spec(file), division(std::move(how)) {
  for (size_t id = 0; id < spec.layouts.size(); ++id) {
    const LayoutSpec& layout = spec.layouts[id];
    maps.push_back(map_columns(spec, id, ColumnNames(layout.columns), true, mistakes));
    bound.push_back(bind_layout(spec, layout, maps.back(), division.record_length != 0, mistakes));
  }
  for (const SlotSpec& slot : spec.slots) {
    slots.push_back(place_slot(slot, maps[slot.layout], mistakes));
    check_slot(slot, slots.back(), bound[slot.layout].shape, mistakes);
  }
  binary_spans = find_binary_spans(bound);
  if (division.has_line_ends()) check_lines(*this, mistakes);
  if (!spec.comment.empty())
    mistakes.add("$.comment",
                 "does not go with \"pic\", \"occurs\" or \"record_format\"; give such lines a layout");
}

const RecordShape* declared_shape(const LayoutSpec& layout) {
  return std::any_cast<RecordShape>(&layout.own);
}

}  // namespace maskfile::mainframe
