#include "formats/fixed/keys.h"

#include <algorithm>

#include "formats/mainframe/column_field.h"

namespace maskfile::fixed {
namespace {

constexpr int64_t kWidest = 1 << 30;

bool has_mainframe_keys(const Json& column) {
  constexpr std::string_view kKeys[] = {"pic", "usage", "sign", "occurs", "depending_on", "columns"};
  return std::ranges::any_of(kKeys, [&column](std::string_view key) { return column.find(key) != nullptr; });
}

ColumnSpec read_column(const Json& column, Mistakes& mistakes) {
  if (!column.is_object()) {
    mistakes.add(column, R"(must be like {"name": "id", "width": 9})");
    return {column.text};
  }
  const Members keys(column, column_object().keys, mistakes);
  for (const Json* inner : keys.texts("columns")) read_column(*inner, mistakes);
  if (!has_mainframe_keys(column) && column.find("width") == nullptr) mistakes.add(column, "needs \"width\"");
  return {keys.text("name"), keys.count("width", 0), keys.text("align") == "right"};
}

}  // namespace

Options file_keys() {
  return with_line_keys({
      {.name = "unit",
       .summary = "What widths count",
       .default_json = R"("characters")",
       .choices = {"characters", "bytes"}},
      {.name = "record_length",
       .type = OptionType::kInteger,
       .summary = "The width of records that have no line ends",
       .min = 1,
       .max = kWidest},
      {.name = "record_format",
       .summary = "`rdw`: each record starts with a descriptor word that gives its length",
       .choices = {"rdw"}},
  });
}

Options layout_keys() {
  return {{.name = "columns",
           .type = OptionType::kObjectList,
           .summary = "The fields, in order",
           .min = 1,
           .object = "column"},
          ragged_key()};
}

const ObjectKind& column_object() {
  static const ObjectKind kind = {
      "column",
      {
          {.name = "name", .summary = "The field's name", .required = true},
          {.name = "width",
           .type = OptionType::kInteger,
           .summary = "Its width, unless it has a `pic`",
           .min = 1,
           .max = kWidest},
          {.name = "align",
           .summary = "The side that the value stands on",
           .default_json = R"("left")",
           .choices = {"left", "right"}},
          {.name = "pic", .summary = "A COBOL picture, such as X(20) or S9(7)V99"},
          {.name = "usage",
           .summary = "How a number is stored: zoned, packed or binary",
           .default_json = R"("display")",
           .choices = {std::begin(mainframe::kUsageNames), std::end(mainframe::kUsageNames)}},
          {.name = "sign",
           .summary = "Where a zoned number has its sign",
           .default_json = R"("trailing")",
           .choices = {"trailing", "leading", "trailing_separate", "leading_separate"}},
          {.name = "occurs",
           .type = OptionType::kInteger,
           .summary = "How often it stands in a record, at most",
           .min = 1,
           .max = kWidest},
          {.name = "depending_on", .summary = "The earlier column that says how often"},
          {.name = "columns",
           .type = OptionType::kObjectList,
           .summary = "The fields of a group, which occur together",
           .min = 1,
           .object = "column"},
          {.name = "description", .summary = "A note for people"},
      }};
  return kind;
}

void read_file_keys(const Members& keys, FileSpec& spec, Mistakes& mistakes) {
  Settings settings{keys.text("unit") == "bytes", keys.count("record_length", 0), read_line_keys(keys, spec)};
  settings.states_unit = keys.find("unit") != nullptr;
  if (settings.record_length != 0 && !settings.lines.terminator.empty()) {
    mistakes.add("$.terminator",
                 "records of a \"record_length\" have no terminator; leave one of the two out");
  }
  settings.has_descriptors = keys.find("record_format") != nullptr;
  if (settings.has_descriptors && (settings.record_length != 0 || !settings.lines.terminator.empty())) {
    mistakes.add(*keys.find("record_format"),
                 "each record gives its own length; leave out \"record_length\" and \"terminator\"");
  }
  spec.has_line_ends = settings.record_length == 0 && !settings.has_descriptors;
  spec.own = std::move(settings);
}

void read_layout_keys(const Members& keys, LayoutSpec& layout, Mistakes& mistakes) {
  layout.ragged = keys.flag("ragged");
  for (const Json* column : keys.texts("columns")) layout.columns.push_back(read_column(*column, mistakes));
  const Json* columns = keys.find("columns");
  if (columns == nullptr || std::ranges::none_of(columns->items, has_mainframe_keys)) return;
  mainframe::RecordShape shape(*columns, mistakes);
  layout.columns = shape.columns();
  layout.own = std::move(shape);
}

}  // namespace maskfile::fixed
