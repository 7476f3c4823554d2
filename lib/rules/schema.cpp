#include "json/schema_parts.h"
#include "rules/options.h"
#include "rules/reference.h"

namespace maskfile {
namespace {

using schema_parts::object_with;
using schema_parts::reference_to;
using schema_parts::strings;
using schema_parts::typed;

Json properties_schema(const std::vector<Option>& options) {
  Json properties = Json::object();
  for (const Option& option : options) properties.add(option.name, option_schema(option));
  return properties;
}

// What holds for a rule that names this algorithm.
Json algorithm_schema(const Algorithm& algorithm) {
  std::vector<std::string_view> allowed = {"algorithm"};
  std::vector<std::string_view> required;
  for (const Option& option : algorithm.options) {
    allowed.push_back(option.name);
    if (option.required) required.push_back(option.name);
  }
  for (const Option& option : rules::common_options()) allowed.push_back(option.name);

  Json named =
      object_with("properties", object_with("algorithm", object_with("const", Json::string(algorithm.name))));
  named.add("required", strings({"algorithm"}));
  Json schema = object_with("if", std::move(named));
  Json& then = schema.add("then", object_with("propertyNames", object_with("enum", strings(allowed))));
  if (!algorithm.options.empty()) then.add("properties", properties_schema(algorithm.options));
  if (!required.empty()) then.add("required", strings(required));
  return schema;
}

}  // namespace

// A keyword such as `items` or `required` applies only to its own type, so one schema serves all three forms.
Json rule_schema(const Algorithms& algorithms) {
  std::vector<std::string_view> names;
  Json cases = Json::array();
  for (const Algorithm& algorithm : algorithms) {
    names.push_back(algorithm.name);
    cases.add(algorithm_schema(algorithm));
  }

  Json schema = object_with(
      "description", Json::string("The name of an algorithm or a named rule, an object with \"algorithm\", "
                                  "or a list of rules of which the first whose \"when\" holds applies."));
  schema.add("type", strings({"string", "object", "array"}));
  schema.add("examples", strings(names));
  schema.add("items", reference_to("rule"));
  schema.add("minItems", Json::count(1));
  schema.add("required", strings({"algorithm"}));
  schema.add("properties", properties_schema(rules::common_options()))
      .add("algorithm", typed("string"))
      .add("examples", strings(names));
  schema.add("allOf", std::move(cases));
  return schema;
}

}  // namespace maskfile
