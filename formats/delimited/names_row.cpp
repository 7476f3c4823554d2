#include "formats/delimited/names_row.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/unicode.h"
#include "formats/columns/values.h"
#include "formats/delimited/keys.h"

namespace maskfile::delimited {
namespace {

bool takes_names_row(const LayoutSpec& layout) {
  return layout.section == Section::kBody && layout.columns.empty();
}

// Calls `visit(name, required)` for each field name of the layouts that depend on the names row.
template <class Visit>
void visit_names(const FileSpec& spec, const Visit& visit) {
  const auto consider = [&](LayoutId layout, const FieldRef& field, bool required) {
    if (takes_names_row(spec.layouts[layout]) && field.kind == FieldRef::Kind::kName)
      visit(field.name, required);
  };
  for (const Target& target : spec.targets) {
    const bool may_match_nothing =
        has_star(target.field) && (target.action == Target::Action::kDrop || !is_telling(target.field.name));
    consider(target.layout, target.field, !target.optional && !may_match_nothing);
  }
  for (size_t id = 0; id < spec.layouts.size(); ++id) {
    for (const FieldRef& field : spec.layouts[id].keep)
      consider(static_cast<LayoutId>(id), field, !has_star(field));
  }
  for (const SlotSpec& slot : spec.slots) {
    if (!slot.may_be_parent) consider(slot.layout, slot.field, true);
  }
}

}  // namespace

bool is_telling(std::string_view name) {
  const size_t stars = std::ranges::count(name, '*');
  return stars == 0 || name.size() - stars >= 2;
}

bool expects_names_row(const FileSpec& spec) {
  bool uses_names = false;
  visit_names(spec, [&](const std::string& /*name*/, bool /*required*/) { uses_names = true; });
  return settings_of(spec).names_row.value_or(uses_names);
}

std::vector<std::string> required_names(const FileSpec& spec) {
  std::vector<std::string> names;
  if (std::ranges::none_of(spec.layouts, takes_names_row)) {
    names = ColumnNames(std::ranges::find(spec.layouts, Section::kBody, &LayoutSpec::section)->columns).all();
    std::erase(names, "");
  }
  visit_names(spec, [&](const std::string& name, bool required) {
    if (required) names.push_back(name);
  });
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::vector<std::string> possible_names(const FileSpec& spec) {
  std::vector<std::string> names;
  visit_names(spec, [&](const std::string& name, bool required) {
    if (!required) names.push_back(name);
  });
  return names;
}

NamesRow::NamesRow(const Dialect& dialect, std::vector<std::string> names,
                   const std::vector<std::string>& required)
    : names_(std::move(names), required.size()), sorted_(names_.loose()) {
  const auto allow = [this](char byte) { first_bytes_[static_cast<unsigned char>(byte)] = true; };
  for (const std::string& name : sorted_) {
    sizes_ |= uint64_t{1} << name.size() % 64;
    allow(name.empty() ? dialect.delimiter[0] : name[0]);
    allow(name.empty() ? dialect.delimiter[0] : to_upper(name[0]));
  }
  for (const char byte : {' ', dialect.quote.value_or(' '), dialect.escape.value_or(' ')}) allow(byte);
  std::fill(first_bytes_.begin() + 0x80, first_bytes_.end(), true);

  std::erase(sorted_, "");
  std::ranges::sort(sorted_);
  sorted_.erase(std::unique(sorted_.begin(), sorted_.end()), sorted_.end());
  needed_.assign(sorted_.size(), required.empty());
  for (const std::string& name : required) {
    for (const size_t position : names_.select(name)) {
      if (const std::optional<size_t> place = place_of(names_.loose()[position])) needed_[*place] = true;
    }
  }
  needed_count_ = std::ranges::count(needed_, true);
}

std::optional<size_t> NamesRow::place_of(std::string_view loose) const {
  const auto found = std::lower_bound(sorted_.begin(), sorted_.end(), loose);
  return found != sorted_.end() && *found == loose ? std::optional<size_t>(found - sorted_.begin())
                                                   : std::nullopt;
}

NamesRow::Likeness NamesRow::compare(const Dialect& dialect, const Row& row, Arena& arena) const {
  const std::vector<std::string>& names = names_.loose();
  const auto value_at = [&](size_t i) { return unwrap(dialect, row.text(row.field(i)), arena).value; };
  const auto loose = [&](std::string_view value) {
    return unicode::fold(ValueCodec::decode(value, arena), arena);
  };
  // Nearly every record is told from its first value.
  if (names.empty()) return Likeness::kNone;
  const std::string_view first = value_at(0);
  if (utf8::is_ascii(first) &&
      ((sizes_ >> first.size() % 64 & 1) == 0 || (!first.empty() && !may_start_with(first[0])))) {
    return Likeness::kNone;
  }
  if (!first.empty() && !place_of(loose(first))) return Likeness::kNone;

  char* const is_found = arena.allocate(sorted_.size());
  std::fill_n(is_found, sorted_.size(), 0);
  size_t found = 0;
  size_t needed_found = 0;
  bool is_same = row.size() == names.size();
  bool has_moved = false;
  for (size_t i = 0; i < row.size(); ++i) {
    const std::string_view name = loose(value_at(i));
    const bool is_in_place = i < names.size() && name == names[i];
    is_same = is_same && is_in_place;
    const std::optional<size_t> place = place_of(name);
    if (!place) continue;
    has_moved = has_moved || (!is_in_place && needed_[*place]);
    if (std::exchange(is_found[*place], 1) != 0) continue;
    ++found;
    needed_found += needed_[*place] ? 1 : 0;
  }
  if (is_same) return Likeness::kRepeat;
  const bool is_permutation = found == sorted_.size() && row.size() == names.size();
  return found > 1 && needed_found == needed_count_ && (has_moved || is_permutation) ? Likeness::kReordered
                                                                                     : Likeness::kNone;
}

}  // namespace maskfile::delimited
