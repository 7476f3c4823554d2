#include "formats/fixed/keys.h"

namespace maskfile::fixed {
namespace {

constexpr int64_t kWidest = 1 << 30;

ColumnSpec read_column(const Json& column, Mistakes& mistakes) {
  if (!column.is_object()) {
    mistakes.add(column, R"(must be like {"name": "id", "width": 9})");
    return {column.text};
  }
  const Members keys(column, column_object().keys, mistakes);
  return {keys.text("name"), keys.count("width", 0), keys.text("align") == "right"};
}

}  // namespace

Options file_keys() {
  return with_line_keys({
      {.name = "unit",
       .summary = "What widths count",
       .fallback = R"("characters")",
       .choices = {"characters", "bytes"}},
      {.name = "record_length",
       .type = OptionType::kInteger,
       .summary = "The width of records that have no line ends",
       .min = 1,
       .max = kWidest},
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
  static const ObjectKind kind = {"column",
                                  {
                                      {.name = "name", .summary = "The field's name", .required = true},
                                      {.name = "width",
                                       .type = OptionType::kInteger,
                                       .summary = "Its width",
                                       .required = true,
                                       .min = 1,
                                       .max = kWidest},
                                      {.name = "align",
                                       .summary = "The side that the value stands on",
                                       .fallback = R"("left")",
                                       .choices = {"left", "right"}},
                                      {.name = "description", .summary = "A note for people"},
                                  }};
  return kind;
}

void read_file_keys(const Members& keys, FileSpec& spec, Mistakes& mistakes) {
  Settings settings{keys.text("unit") == "bytes", keys.count("record_length", 0), read_line_keys(keys, spec)};
  if (settings.record_length != 0 && !settings.lines.terminator.empty()) {
    mistakes.add("$.terminator",
                 "records of a \"record_length\" have no terminator; leave one of the two out");
  }
  spec.has_line_ends = settings.record_length == 0;
  spec.own = std::move(settings);
}

void read_layout_keys(const Members& keys, LayoutSpec& layout, Mistakes& mistakes) {
  layout.ragged = keys.flag("ragged");
  for (const Json* column : keys.texts("columns")) layout.columns.push_back(read_column(*column, mistakes));
}

}  // namespace maskfile::fixed
