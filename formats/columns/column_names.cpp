#include "formats/columns/column_names.h"

#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile {
namespace {

std::vector<std::string> names_of(const std::vector<ColumnSpec>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const ColumnSpec& column : columns) names.push_back(column.name);
  return names;
}

}  // namespace

std::string loose_name(std::string_view name) {
  Arena arena;
  return std::string(unicode::fold(trim_spaces(name), arena));
}

bool name_matches(std::string_view name, std::string_view column) {
  return matches_wildcard(loose_name(name), loose_name(column));
}

ColumnNames::ColumnNames(std::vector<std::string> names, size_t proofs)
    : names_(std::move(names)), proofs_(proofs) {
  for (size_t i = 0; i < names_.size(); ++i)
    by_loose_name_[loose_.emplace_back(loose_name(names_[i]))].push_back(i);
  // A row with a line break may have taken in records.
  const auto has_break = [](const std::string& name) { return name.find_first_of("\r\n") != name.npos; };
  if (std::ranges::any_of(names_, has_break)) proofs_ = 0;
}

ColumnNames::ColumnNames(const std::vector<ColumnSpec>& columns) : ColumnNames(names_of(columns)) {}

std::vector<size_t> ColumnNames::find_loosely(std::string_view name) const {
  const auto found = by_loose_name_.find(loose_name(name));
  return found == by_loose_name_.end() ? std::vector<size_t>() : found->second;
}

std::vector<size_t> ColumnNames::find(std::string_view name) const {
  std::vector<size_t> found = find_loosely(name);
  const auto differs = [&](size_t i) { return names_[i] != name; };
  if (!std::ranges::all_of(found, differs)) std::erase_if(found, differs);
  return found;
}

std::vector<size_t> ColumnNames::match(std::string_view pattern) const {
  if (pattern.find('*') == pattern.npos) return find(pattern);
  const std::string loose_pattern = loose_name(pattern);
  std::vector<size_t> found;
  for (size_t i = 0; i < loose_.size(); ++i) {
    if (matches_wildcard(loose_pattern, loose_[i])) found.push_back(i);
  }
  return found;
}

std::vector<size_t> ColumnNames::select(std::string_view name) const {
  std::vector<size_t> found = find(name);
  if (found.empty()) found = match(name);
  return found;
}

// A row may hold one name by chance, as the title `Name,Ida Fenn` does. And one that holds several has a
// record's values after them, if its line end was lost.
std::string ColumnNames::safe_label(size_t position) const {
  constexpr ptrdiff_t kMostDigits = 4;
  std::string name = label(position);
  if (proofs_ == SIZE_MAX) return name;
  const bool is_like_value =
      name.find('@') != name.npos || std::ranges::count_if(name, is_digit) > kMostDigits;
  const bool is_like_word = name.find(' ') != name.npos || !utf8::is_ascii(name) ||
                            (name.find('_') == name.npos && std::ranges::any_of(name, is_upper));
  const bool is_safe = proofs_ != 0 && !is_like_value && (proofs_ > 1 || !is_like_word);
  return is_safe ? name : concat('$', position + 1);
}

std::string ColumnNames::label(size_t position) const {
  return position < names_.size() && !names_[position].empty() ? names_[position] : concat('$', position + 1);
}

}  // namespace maskfile
