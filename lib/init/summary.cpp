#include "init/summary.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "base/text_table.h"

namespace maskfile::init {
namespace {

constexpr size_t kMostUnsure = 8;
constexpr size_t kMostNames = 12;

std::string shown_name(const FieldChoice& field) {
  return field.layout.empty() ? field.name : concat(field.layout, '.', field.name);
}

std::string list_of_names(std::vector<std::string> names) {
  if (names.size() > kMostNames) {
    names[kMostNames - 1] = concat("and ", names.size() - kMostNames + 1, " more");
    names.resize(kMostNames);
  }
  return join(names, ", ");
}

// The kept ones come first, since a mistake there is a leak.
void add_unsure(std::span<const FieldChoice> fields, TextTable& table) {
  std::vector<const FieldChoice*> unsure;
  for (const FieldChoice& field : fields) {
    if (field.is_unsure) unsure.push_back(&field);
  }
  std::stable_partition(unsure.begin(), unsure.end(), [](const FieldChoice* field) { return !field->rule; });
  for (size_t i = 0; i < std::min(unsure.size(), kMostUnsure); ++i) {
    const FieldChoice& field = *unsure[i];
    table.add_row({{i == 0 ? "unsure" : ""},
                   {field.rule ? field.algorithm : "kept"},
                   {concat(shown_name(field), ": ", field.reason)}});
  }
  if (unsure.size() > kMostUnsure)
    table.add_row(
        {{""}, {""}, {concat("and ", unsure.size() - kMostUnsure, " more, which the draft marks")}});
}

}  // namespace

std::string summarise(std::span<const FieldChoice> fields, size_t width) {
  TextTable table;
  add_unsure(fields, table);
  std::vector<std::pair<std::string, std::vector<std::string>>> by_algorithm;
  std::vector<std::string> kept;
  for (const FieldChoice& field : fields) {
    if (!field.rule) {
      kept.push_back(shown_name(field));
      continue;
    }
    auto entry =
        std::ranges::find(by_algorithm, field.algorithm, [](const auto& each) { return each.first; });
    if (entry == by_algorithm.end()) entry = by_algorithm.insert(entry, {field.algorithm, {}});
    entry->second.push_back(shown_name(field));
  }
  for (const auto& [algorithm, names] : by_algorithm)
    table.add_row(
        {{algorithm == by_algorithm[0].first ? "masked" : ""}, {algorithm}, {list_of_names(names)}});
  // Every kept name is shown, a few to a line, since these are what a reviewer must read.
  constexpr size_t kMostKeptLines = 12;
  for (size_t at = 0, line = 0; at < kept.size(); ++line) {
    std::string text = kept[at++];
    while (at < kept.size() && text.size() + kept[at].size() + 26 < width) text += concat(", ", kept[at++]);
    if (line == kMostKeptLines) text = concat("and more, ", kept.size(), " in all");
    table.add_row({{line == 0 ? "kept" : ""}, {""}, {text}});
    if (line == kMostKeptLines) break;
  }
  return table.render(width, false);
}

}  // namespace maskfile::init
