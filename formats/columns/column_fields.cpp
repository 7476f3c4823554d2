#include "formats/columns/column_fields.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "formats/columns/column_map.h"

namespace maskfile {
namespace {

bool is_name(const FieldRef& field) {
  return field.kind == FieldRef::Kind::kName;
}

// The field's first place, if it is a position or the layout's `columns` name it.
std::optional<size_t> position_in(const LayoutSpec& layout, const FieldRef& field) {
  if (!is_name(field)) return field.position;
  const std::vector<size_t> found = ColumnNames(layout.columns).match(field.name);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

// It is never certain: a wildcard in `mask` yields to a narrower one, and to any other listing of the column.
bool wildcard_may_take(const LayoutSpec& layout, const FieldRef& wildcard, const FieldRef& field) {
  const auto is_field = [&](const FieldRef& kept) { return loose_name(kept.name) == loose_name(field.name); };
  if (std::ranges::any_of(layout.keep, is_field)) return false;
  if (layout.columns.empty()) return !is_name(field) || name_matches(wildcard.name, field.name);
  const std::optional<size_t> place = position_in(layout, field);
  return place && std::ranges::any_of(ColumnNames(layout.columns).select(wildcard.name), [&](size_t taken) {
           return taken == *place || (taken > *place && field.kind == FieldRef::Kind::kRest);
         });
}

// Takes a layout's dropped columns out of it, and moves the positions behind them up.
class DropRemover {
 public:
  DropRemover(FileSpec& spec, LayoutId id, Mistakes& mistakes)
      : spec_(spec), id_(id), layout_(spec.layouts[id]), names_(layout_.columns), mistakes_(mistakes) {}

  void run(const std::vector<TargetId>& drops) {
    for (const TargetId id : drops) note_dropped(spec_.targets[id].field);
    // `drop` wins over `mask` and `keep`, so what they name may be gone as well.
    std::erase_if(layout_.keep, [&](const FieldRef& field) { return is_dropped(field); });
    std::erase_if(layout_.targets, [&](TargetId id) {
      Target& target = spec_.targets[id];
      const bool is_gone = target.action == Target::Action::kMask && is_dropped(target.field);
      target.optional = target.optional || is_gone || has_star(target.field);
      return is_gone;
    });
    for (const TargetId id : layout_.targets) move_up(spec_.targets[id].field);
    for (FieldRef& field : layout_.keep) move_up(field);
    for (SlotSpec& slot : spec_.slots) {
      // $1 usually holds the record type, which no one drops.
      if (slot.layout == id_ && slot.field.position != 0) move_up(slot.field);
    }
    for (auto position = dropped_.rbegin(); position != dropped_.rend(); ++position) {
      if (*position < layout_.columns.size()) layout_.columns.erase(layout_.columns.begin() + *position);
    }
  }

 private:
  void note_dropped(const FieldRef& field) {
    if (!is_name(field)) {
      const size_t end = field.kind == FieldRef::Kind::kRest ? layout_.columns.size() : 0;
      for (size_t i = field.position; i == field.position || i < end; ++i) dropped_.insert(i);
    } else if (layout_.columns.empty()) {
      unplaced_.push_back(field.name);
    } else {
      const std::vector<size_t> found = names_.match(field.name);
      dropped_.insert(found.begin(), found.end());
    }
  }

  bool is_dropped(const FieldRef& field) const {
    if (!is_name(field)) return field.kind == FieldRef::Kind::kPosition && dropped_.contains(field.position);
    const auto covers = [&](const std::string& drop) { return name_matches(drop, field.name); };
    const std::vector<size_t> found = names_.find(field.name);
    return std::ranges::any_of(unplaced_, covers) ||
           (!found.empty() && std::ranges::all_of(found, [&](size_t i) { return dropped_.contains(i); }));
  }

  void move_up(FieldRef& field) {
    if (field.kind != FieldRef::Kind::kPosition && field.kind != FieldRef::Kind::kRest) return;
    if (!unplaced_.empty()) {
      mistakes_.add(field.where,
                    "where this position lies after \"drop\" is not known; use the column's name");
    }
    field.position -= std::distance(dropped_.begin(), dropped_.lower_bound(field.position));
  }

  FileSpec& spec_;
  LayoutId id_;
  LayoutSpec& layout_;
  const ColumnNames names_;
  Mistakes& mistakes_;
  std::set<size_t> dropped_;
  std::vector<std::string> unplaced_;  // drops by names that only the names row could place
};

}  // namespace

FieldRef ColumnFields::parse_in_condition(std::string_view spelling, std::string where) const {
  const bool is_quoted = spelling.size() >= 2 && spelling.front() == '"' && spelling.back() == '"';
  if (!is_quoted) return parse(spelling, std::move(where));
  std::string name;
  for (size_t i = 1; i + 1 < spelling.size(); i += spelling[i] == '"' ? 2 : 1) name += spelling[i];
  return {FieldRef::Kind::kName, name, 0, std::move(where)};
}

// A column's name needs no quotes here, as in "mask", when it cannot be anything else.
std::string ColumnFields::as_operand(std::string_view text) const {
  const bool is_bare_name = !text.empty() && text.find_first_of("\"'(),$.") == text.npos &&
                            text.find_first_of(" -/#") != text.npos && is_letter(text[0]);
  return is_bare_name ? concat('"', text, '"') : std::string(text);
}

bool ColumnFields::is_declared(const LayoutSpec& layout, const FieldRef& field) const {
  return !is_name(field) || !ColumnNames(layout.columns).find(field.name).empty();
}

Overlap ColumnFields::overlap(const LayoutSpec& layout, const FieldRef& field, const Target& target) const {
  using Kind = FieldRef::Kind;
  const FieldRef& other = target.field;
  const auto verdict = [](bool yes) { return yes ? Overlap::kYes : Overlap::kNo; };
  if (field.kind == Kind::kWhole || other.kind == Kind::kWhole) return Overlap::kUnknown;
  if (target.action == Target::Action::kMask && has_star(other))
    return wildcard_may_take(layout, other, field) ? Overlap::kUnknown : Overlap::kNo;
  if (is_name(field) && is_name(other)) return verdict(name_matches(other.name, field.name));
  const std::optional<size_t> first = position_in(layout, field);
  if (!first || (is_name(other) && layout.columns.empty()))
    return layout.columns.empty() ? Overlap::kUnknown : Overlap::kNo;
  const auto meets = [&](size_t second) {
    return *first == second || (*first < second ? field.kind : other.kind) == Kind::kRest;
  };
  return verdict(is_name(other) ? std::ranges::any_of(ColumnNames(layout.columns).match(other.name), meets)
                                : meets(other.position));
}

size_t ColumnFields::characters_before(const LayoutSpec& layout, const FieldRef& field) const {
  const size_t position = std::min(position_in(layout, field).value_or(0), layout.columns.size());
  size_t width = 0;
  for (size_t i = 0; i < position; ++i) width += layout.columns[i].width;
  return width;
}

void ColumnFields::remove_drops(FileSpec& spec, Mistakes& mistakes) const {
  const std::vector<std::vector<TargetId>> drops = take_drops(spec);
  for (size_t id = 0; id < drops.size(); ++id) {
    if (!drops[id].empty()) DropRemover(spec, id, mistakes).run(drops[id]);
  }
}

}  // namespace maskfile
