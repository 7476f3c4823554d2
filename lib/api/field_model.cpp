#include "api/field_model.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace maskfile {

FieldRef FieldModel::parse(std::string_view spelling, std::string where) const {
  constexpr size_t kLastPosition = 100'000;
  FieldRef field{FieldRef::Kind::kName, std::string(spelling), 0, std::move(where)};
  if (!spelling.starts_with('$')) return field;
  const bool is_rest = spelling.ends_with("..");
  const std::string_view digits = spelling.substr(1, spelling.size() - (is_rest ? 3 : 1));
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return field;

  size_t number = kLastPosition + 1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number > kLastPosition || (number == 0 && is_rest)) {
    throw Error(Status::kUsage, concat("positions run from $1 to $", kLastPosition));
  }
  field.kind = number == 0 ? FieldRef::Kind::kWhole
               : is_rest   ? FieldRef::Kind::kRest
                           : FieldRef::Kind::kPosition;
  field.position = number == 0 ? 0 : number - 1;
  return field;
}

std::vector<std::vector<TargetId>> FieldModel::take_drops(FileSpec& spec) {
  const auto is_drop = [&](TargetId id) { return spec.targets[id].action == Target::Action::kDrop; };
  std::vector<std::vector<TargetId>> drops(spec.layouts.size());
  for (TargetId id = 0; id < spec.targets.size(); ++id) {
    if (!is_drop(id)) continue;
    spec.targets[id].optional = true;
    drops[spec.targets[id].layout].push_back(id);
  }
  for (LayoutSpec& layout : spec.layouts) std::erase_if(layout.targets, is_drop);
  return drops;
}

}  // namespace maskfile
