#include "config/common_keys.h"

namespace maskfile {
namespace {

void append_keys(const Options& keys, Options& all) {
  all.insert(all.end(), keys.begin(), keys.end());
}

void append_names(const Options& keys, std::vector<std::string_view>& names) {
  for (const Option& key : keys) names.push_back(key.name);
}

}  // namespace

Options common_file_keys(const FormatTypes& formats) {
  using enum OptionType;
  std::vector<std::string_view> types;
  types.reserve(formats.size());
  for (const FormatType& format : formats) types.push_back(format.name);
  return {
      {"$schema", kText, "Where editors find the JSON Schema"},
      {.name = "version",
       .type = kInteger,
       .summary = "1 or 2. Version 2 refuses the doubts that version 1 warns of",
       .default_json = "1",
       .min = 1},
      {.name = "type", .summary = "The kind of file", .default_json = R"("delimited")", .choices = types},
      {"encoding", kText, "An iconv name. The output has the same encoding"},
      {"locale", kText,
       "The country of names, places, month names and the decimal mark: `de_DE`, or a folder of lists"},
      {"nulls", kTextList, "Values that are left alone, like empty ones"},
      {.name = "header",
       .type = kObjects,
       .summary = "The first records",
       .object = "layout",
       .hint = R"(for a row of column names, use "names_row")"},
      {.name = "trailer",
       .type = kObjects,
       .summary = "The last records",
       .object = "layout",
       .hint = R"(one looks like {"when": "$1 = 'TRL'"})"},
      {.name = "records",
       .type = kObjectList,
       .summary = "The body's layouts. The first whose condition holds takes a record",
       .min = 1,
       .object = "layout"},
      {"rules", kRuleMapOrFile, "Named rules"},
      {"key_file", kText, "The file that holds the key"},
      {"key_id", kText, "The fingerprint that the key must have"},
      {.name = "accept",
       .type = kObjectList,
       .summary = "Finds of `verify` that are harmless",
       .object = "accepted_find",
       .hint = R"(one looks like [{"field": "state", "from": "city"}])"},
  };
}

const Options& common_layout_keys() {
  using enum OptionType;
  static const Options keys = {
      {"description", kText, "A note for people"},
      {"name", kText, "Names the layout in messages, totals and references"},
      {"when", kText, "The condition that selects the layout"},
      {.name = "mask",
       .type = kRuleMap,
       .summary = "The rule for each masked field",
       .hint = R"(one looks like {"email": "email"})"},
      {"keep", kStarOrList, "Fields that are copied, or `\"*\"` for all that are not otherwise listed"},
      {"drop", kTextList, "Fields that are removed. `*` in a name is a wildcard"},
      {"filter", kText, "Records for which this condition is false are left out"},
      {.name = "totals",
       .type = kObjectMap,
       .summary = "The control total that each field holds",
       .object = "total"},
      {.name = "lines",
       .type = kInteger,
       .summary = "How many records a header or trailer layout covers",
       .default_json = "1",
       .min = 1,
       .max = 10'000},
  };
  return keys;
}

const ObjectKind& total_object() {
  using enum OptionType;
  static const ObjectKind kind = {
      "total",
      {
          {.name = "count",
           .type = kTexts,
           .summary = "The layouts whose records are counted, or `\"*\"` for all",
           .min = 1},
          {.name = "sum",
           .type = kTexts,
           .summary = "The operands that are added up, such as `layout.field`",
           .min = 1},
          {"when", kText, "Only records for which this condition holds"},
          {.name = "modulo",
           .type = kInteger,
           .summary = "Keep only the remainder after dividing by this",
           .min = 1,
           .max = UINT64_MAX},
          {"since", kText, "Start again at each record of this layout"},
          {"verify", kBoolean, "Check the input's figure as well as rewriting it?", "true"},
          {"description", kText, "A note for people"},
      }};
  return kind;
}

KeysOfType::KeysOfType(const FormatType& type, const FormatTypes& formats)
    : layout(common_layout_keys()), top(common_file_keys(formats)), foreign_in_layout{type.name} {
  append_keys(type.layout_keys, layout);
  append_keys(type.file_keys, top);
  append_keys(layout, top);
  for (const FormatType& other : formats) append_names(other.layout_keys, foreign_in_layout.keys);
  foreign_at_top = foreign_in_layout;
  for (const FormatType& other : formats) append_names(other.file_keys, foreign_at_top.keys);
}

}  // namespace maskfile
