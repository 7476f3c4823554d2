#include "rules/reference.h"

#include "json/document.h"
#include "support/catch.h"

namespace maskfile {
namespace {

const Algorithms& sample_algorithms() {
  static const Algorithms algorithms = {{
      .name = "sample",
      .summary = "A summary",
      .details = "Some details, which run on for long enough that a terminal needs two lines to show them.",
      .construction = "How.",
      .visible = "What.",
      .options = {{.name = "size",
                   .type = OptionType::kInteger,
                   .summary = "a|b",
                   .default_json = "3",
                   .min = 1,
                   .max = 9},
                  {.name = "inner", .type = OptionType::kRules, .summary = "Rules", .required = true}},
      .example = {R"("sample")", "in", "out", R"({"id": "7", "first": ["Ida", "Mara"]})"},
      .keyed = true,
  }};
  return algorithms;
}

std::string spelled(std::string_view json) {
  Mistakes mistakes;
  return to_text(parse_document(json, mistakes).value_or(Json()));
}

}  // namespace

TEST_CASE("an algorithm is described from its declaration") {
  const std::string_view page = R"(sample (keyed)
  A summary

  Some details, which run on for long enough that a terminal needs two lines to
  show them.

Options
  size: a whole number from 1 to 9; default 3
      a|b
  inner: a list of rules; required
      Rules

Example
  rule:    "sample"
  record:  id = 7; first = Ida (masked as Mara)
  value:   in
  result:  out

Still visible
  What.

Construction
  How.
)";
  CHECK(describe_algorithm(sample_algorithms()[0]) == page);
  CHECK(describe_algorithms(sample_algorithms()).starts_with("sample  K..  A summary\n"));
  CHECK(algorithms_markdown(sample_algorithms())
            .find("| `size` | a whole number from 1 to 9 | `3` | a\\|b |\n") != std::string::npos);
}

TEST_CASE("the schema holds each algorithm to its options") {
  const std::string expected = spelled(R"({
      "if": {"properties": {"algorithm": {"const": "sample"}}, "required": ["algorithm"]},
      "then": {
        "propertyNames": {
          "enum": ["algorithm", "size", "inner", "scope", "locale", "max_length", "on_invalid", "when",
                   "optional", "description"]},
        "properties": {
          "size": {"type": "integer", "minimum": 1, "maximum": 9, "description": "a|b", "default": 3},
          "inner": {"type": "array", "items": {"$ref": "#/$defs/rule"}, "description": "Rules"}},
        "required": ["inner"]}})");
  CHECK(to_text(rule_schema(sample_algorithms()).find("allOf")->items.at(0)) == expected);
}

}  // namespace maskfile
