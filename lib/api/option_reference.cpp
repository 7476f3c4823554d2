#include "api/option.h"
#include "base/text.h"
#include "json/document.h"
#include "json/schema_parts.h"

namespace maskfile {
namespace {

Json values_schema(const Option& option) {
  using namespace schema_parts;
  Json text = option.choices.empty() ? typed("string") : object_with("enum", strings(option.choices));
  switch (option.type) {
    case OptionType::kBoolean:
      return typed("boolean");
    case OptionType::kInteger: {
      Json schema = typed("integer");
      schema.add("minimum", Json::number(std::to_string(option.min)));
      schema.add("maximum", Json::number(to_string(Decimal{option.max})));
      return schema;
    }
    case OptionType::kNumber:
      return typed("number");
    case OptionType::kText:
    case OptionType::kFile:
    case OptionType::kOperand:
      return text;
    case OptionType::kMark:
      text.add("minLength", Json::count(1));
      return text;
    case OptionType::kCharacter: {
      Json schema = object_with("type", strings({"string", "null"}));
      schema.add("minLength", Json::count(1));
      schema.add("maxLength", Json::count(1));
      return schema;
    }
    case OptionType::kTexts:
      return either(text, list_of(text));
    case OptionType::kTextList:
      return list_of(std::move(text));
    case OptionType::kStarOrList:
      return either(object_with("const", Json::string("*")), list_of(std::move(text)));
    case OptionType::kNumbers:
      return list_of(typed("number"));
    case OptionType::kRule:
      return reference_to("rule");
    case OptionType::kRules:
      return list_of(reference_to("rule"));
    case OptionType::kTextMap:
      return map_of(std::move(text));
    case OptionType::kTextsMap:
      return map_of(either(text, list_of(text)));
    case OptionType::kRuleMap:
      return map_of(reference_to("rule"));
    case OptionType::kRuleMapOrFile:
      return either(map_of(reference_to("rule")), std::move(text));
    case OptionType::kObjects:
      return either(reference_to(option.object), list_of(reference_to(option.object)));
    case OptionType::kObjectList:
      return list_of(reference_to(option.object));
    case OptionType::kObjectMap:
      return map_of(reference_to(option.object));
  }
  return Json::object();
}

}  // namespace

Json option_schema(const Option& option) {
  Json schema = values_schema(option);
  schema.add("description", Json::string(option.summary));
  if (option.default_json.empty()) return schema;
  Mistakes ignored;
  schema.add("default", parse_document(option.default_json, ignored).value_or(Json()));
  return schema;
}

std::string markdown_row(std::initializer_list<std::string_view> cells) {
  std::string row = "|";
  for (const std::string_view cell : cells) {
    row += ' ';
    for (const char c : cell) row += c == '|' ? "\\|" : std::string(1, c);
    row += cell.empty() ? "|" : " |";
  }
  return row + '\n';
}

std::string options_table(const Options& options) {
  std::string table = "| Option | Takes | Default | Meaning |\n|---|---|---|---|\n";
  for (const Option& option : options) {
    const std::string by_default = option.default_json.empty() ? "" : concat('`', option.default_json, '`');
    table += markdown_row({concat('`', option.name, '`'), describe_values(option),
                           option.required ? "required" : by_default, option.summary});
  }
  return table;
}

}  // namespace maskfile
