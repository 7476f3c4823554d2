#include "formats/columns/column_map.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "formats/columns/wildcards.h"

namespace maskfile {
namespace {

using Kind = FieldRef::Kind;

void report_unknown_column(const FieldRef& field, const ColumnNames& names, Mistakes& mistakes) {
  if (names.size() == 0) {
    return mistakes.add(field.where,
                        concat("nothing names the field ", in_quotes(field.name),
                               "; add \"columns\" or a names row, or use a position such as $1"));
  }
  // Comparing each of thousands of names with all the others would take minutes.
  constexpr size_t kMostHints = 20;
  std::vector<std::string_view> known;
  for (size_t i = 0; i < names.size() && mistakes.lines().size() < kMostHints; ++i) {
    if (names.safe_label(i) == names.all()[i]) known.emplace_back(names.all()[i]);
  }
  mistakes.add(field.where,
               concat("there is no column ", in_quotes(field.name), did_you_mean(field.name, known)));
}

class ColumnMapper {
 public:
  ColumnMapper(const FileSpec& spec, const LayoutSpec& layout, ColumnMap& map, Mistakes& mistakes)
      : spec_(spec), layout_(layout), map_(map), mistakes_(mistakes) {}

  void run() {
    for (const TargetId id : layout_.targets) add_target(id);
    for (const FieldRef& field : layout_.keep) add_kept(field);
    add_wildcards();
    order_steps();
    survey_drops();
    find_unlisted();
  }

 private:
  std::vector<size_t> positions_of(const Target& target) {
    const FieldRef& field = target.field;
    if (field.kind != Kind::kName) return {field.position};
    const bool drops_matches = target.action == Target::Action::kDrop && has_star(field);
    std::vector<size_t> found = drops_matches ? map_.names.match(field.name) : map_.names.find(field.name);
    if (found.empty() && (drops_matches ? map_.names.size() == 0 : !target.optional)) {
      report_unknown_column(field, map_.names, mistakes_);
    }
    return found;
  }

  void add_target(TargetId id) {
    const Target& target = spec_.targets[id];
    map_.masks = map_.masks || target.action != Target::Action::kTotal;
    if (target.action == Target::Action::kMask && is_wildcard(target.field)) {
      if (!target.optional && map_.names.match(target.field.name).empty())
        report_unknown_column(target.field, map_.names, mistakes_);
      return wildcards_.push_back({&target.field, id});
    }
    for (const size_t position : positions_of(target)) {
      if (map_.count != 0 && position >= map_.count && !layout_.ragged && !target.optional) {
        mistakes_.add(target.field.where, concat(target.field.name, " lies beyond the ", map_.count,
                                                 " columns; check the position and the delimiter"));
      }
      const ColumnMap::Step step{static_cast<uint32_t>(position), id, target.action,
                                 target.field.kind == Kind::kRest || target.field.kind == Kind::kWhole};
      const auto [taken, fresh] = steps_.emplace(position, step);
      if (fresh || taken->second.action == Target::Action::kDrop) {
        taken->second.rest = taken->second.rest || step.rest;
      } else if (step.action == Target::Action::kDrop && !taken->second.rest) {
        taken->second = step;
      } else {
        report_overlap(taken->second, step);
      }
    }
  }

  void add_kept(const FieldRef& field) {
    if (is_wildcard(field) && map_.names.size() != 0) {
      wildcards_.push_back({&field, kNoTarget});
    } else if (field.kind == Kind::kPosition) {
      kept_.insert(field.position);
    } else if (field.kind != Kind::kName) {
      covered_from_ = std::min(covered_from_, field.position);
    } else if (const std::vector<size_t> found = map_.names.find(field.name); !found.empty()) {
      kept_.insert(found.begin(), found.end());
    } else {
      report_unknown_column(field, map_.names, mistakes_);
    }
  }

  bool is_wildcard(const FieldRef& field) const {
    return has_star(field) && map_.names.find(field.name).empty();
  }

  // They take only the columns that nothing else has listed.
  void add_wildcards() {
    const auto rest = std::ranges::find_if(steps_, [](const auto& entry) { return entry.second.rest; });
    const size_t end = rest == steps_.end() ? SIZE_MAX : rest->first;
    for (const auto& [position, claims] : assign_wildcards(wildcards_, map_.names)) {
      if (position >= end || steps_.contains(position) || kept_.contains(position)) continue;
      if (claims[0].target == kNoTarget) {
        kept_.insert(position);
        continue;
      }
      steps_.emplace(position, ColumnMap::Step{static_cast<uint32_t>(position), claims[0].target});
      if (claims.size() == 1) continue;
      mistakes_.add(claims[1].field->where,
                    concat(in_quotes(claims[0].field->name), " and ", in_quotes(claims[1].field->name),
                           " both match the column ", in_quotes(map_.names.safe_label(position)),
                           "; give it a rule under its own name"));
    }
  }

  void report_overlap(const ColumnMap::Step& first, const ColumnMap::Step& second) {
    const FieldRef& field = spec_.targets[second.target].field;
    mistakes_.add(field.where,
                  concat(in_quotes(field.name), " and ", in_quotes(spec_.targets[first.target].field.name),
                         " cover the same column; list it once"));
  }

  void order_steps() {
    for (const auto& [position, step] : steps_) {
      if (!map_.steps.empty() && map_.steps.back().rest) return report_overlap(map_.steps.back(), step);
      map_.steps.push_back(step);
      if (step.rest) covered_from_ = std::min(covered_from_, position);
    }
  }

  void survey_drops() {
    std::vector<size_t> staying;
    for (size_t i = 0; i < std::max(map_.count, steps_.size() + 1); ++i) {
      const auto step = steps_.find(i);
      const bool dropped = step != steps_.end() && step->second.action == Target::Action::kDrop;
      if (dropped && staying.empty()) map_.leading_drops = i + 1;
      if (dropped && step->second.rest) break;
      if (!dropped && (i < map_.count || map_.count == 0)) staying.push_back(i);
    }
    if (map_.count > 1 && staying.size() == 1) map_.lone_position = staying[0];
    if (map_.count != 0 && staying.empty())
      mistakes_.add(layout_.where + ".drop", "leaves no column; keep one at least");
  }

  void find_unlisted() {
    map_.may_be_long = map_.count == 0 || (layout_.ragged && (layout_.keep_all || covered_from_ != SIZE_MAX));
    if (layout_.keep_all || layout_.plain) return;
    const auto is_listed = [&](size_t i) {
      return i >= covered_from_ || steps_.contains(i) || kept_.contains(i);
    };
    size_t first = 0;
    while (first < covered_from_ && is_listed(first)) ++first;
    if (first < covered_from_) map_.listed = first;

    // Nameless columns at the end need no listing; each record is checked to leave them empty.
    size_t end = map_.count;
    while (end > 0 && map_.names.all()[end - 1].empty() && !is_listed(end - 1)) --end;
    for (size_t i = first; i < end; ++i) {
      if (is_listed(i)) continue;
      mistakes_.add(layout_.where, concat("the column ", in_quotes(map_.names.safe_label(i)),
                                          " is not listed; add it to \"mask\", \"keep\" or \"drop\""));
    }
  }

  const FileSpec& spec_;
  const LayoutSpec& layout_;
  ColumnMap& map_;
  Mistakes& mistakes_;
  std::map<size_t, ColumnMap::Step> steps_;
  std::set<size_t> kept_;
  std::vector<Wildcard> wildcards_;
  size_t covered_from_ = SIZE_MAX;
};

}  // namespace

TargetId ColumnMap::target_at(size_t position) const {
  const auto after = std::ranges::upper_bound(steps, position, {}, &Step::position);
  const bool is_covered = after != steps.begin() && (after[-1].position == position || after[-1].rest);
  return is_covered ? after[-1].target : kNoTarget;
}

ColumnMap map_columns(const FileSpec& spec, LayoutId layout, ColumnNames names, bool counted,
                      Mistakes& mistakes) {
  ColumnMap map;
  map.count = counted ? names.size() : 0;
  map.names = std::move(names);
  map.ragged = spec.layouts[layout].ragged || map.count == 0;
  ColumnMapper(spec, spec.layouts[layout], map, mistakes).run();
  return map;
}

SlotPlace place_slot(const SlotSpec& slot, const ColumnMap& map, Mistakes& mistakes) {
  const FieldRef& field = slot.field;
  if (field.kind != Kind::kName) return {field.kind, static_cast<uint32_t>(field.position)};
  const std::vector<size_t> found = map.names.find(field.name);
  if (!found.empty()) return {Kind::kPosition, static_cast<uint32_t>(found.front())};
  if (!slot.may_be_parent) report_unknown_column(field, map.names, mistakes);
  return {};
}

}  // namespace maskfile
