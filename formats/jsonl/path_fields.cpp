#include "formats/jsonl/path_fields.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "json/path.h"

namespace maskfile::jsonl {
namespace {

Overlap paths_overlap(std::string_view a, std::string_view b) try {
  const json::Path first = json::parse_path(a);
  const json::Path second = json::parse_path(b);
  if (json::fans_out(first) && json::fans_out(second)) return Overlap::kUnknown;
  const bool may =
      json::fans_out(second) ? json::may_overlap(second, first) : json::may_overlap(first, second);
  return may ? Overlap::kYes : Overlap::kNo;
} catch (const Error&) {
  return Overlap::kNo;  // the format reports the path
}

class PathFields final : public FieldModel {
 public:
  bool may_list_twice() const override { return true; }
  bool is_declared(const LayoutSpec& /*layout*/, const FieldRef& field) const override {
    return field.kind != FieldRef::Kind::kName;
  }

  Overlap overlap(const LayoutSpec& /*layout*/, const FieldRef& field, const Target& target) const override {
    const bool are_paths = field.kind == FieldRef::Kind::kName && target.field.kind == FieldRef::Kind::kName;
    return are_paths ? paths_overlap(field.name, target.field.name) : Overlap::kUnknown;
  }

  std::string_view advice_on_absent_field() const override { return "check its spelling and case"; }

  bool is_selected_by(const FieldRef& field, const FieldRef& other) const override {
    if (field.name.find('=') == std::string::npos) return false;
    using Kind = json::Step::Kind;
    json::Path element;  // one of those that the steps so far lead to
    for (const json::Step& step : json::parse_path(field.name)) {
      const bool is_any_element = step.kind == Kind::kEach || step.kind == Kind::kSelector;
      element.push_back(is_any_element ? json::Step{Kind::kIndex}
                                       : json::Step{step.kind, false, step.text, step.number});
      if (step.kind != Kind::kSelector) continue;
      json::Path tested = element;
      tested.insert(tested.end(), step.sibling.begin(), step.sibling.end());
      if (!json::fans_out(tested) && json::may_overlap(json::parse_path(other.name), tested)) return true;
    }
    return false;
  }

  // After a dropped element, an index means another one.
  bool is_displaced_by(const FieldRef& field, const FieldRef& dropped) const override {
    const auto starts_index = [](char a, char b) { return a == '[' && is_digit(b); };
    return dropped.name.ends_with(']') &&
           std::ranges::adjacent_find(field.name, starts_index) != field.name.end();
  }

  // Any path may have led only to what was dropped or filtered out.
  void remove_drops(FileSpec& spec, Mistakes& /*mistakes*/) const override {
    take_drops(spec);
    for (Target& target : spec.targets) target.optional = true;
  }
};

}  // namespace

const FieldModel& path_fields() {
  static const PathFields fields{};
  return fields;
}

}  // namespace maskfile::jsonl
