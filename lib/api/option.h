#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "json/mistakes.h"
#include "json/value.h"
#include "values/decimal.h"

// A key of a format file is declared in one way, whether an algorithm, a format or the loader owns it.
// Validation, the JSON Schema and the reference pages are all made from these declarations.
namespace maskfile {

enum class OptionType {
  kBoolean,
  kInteger,
  kNumber,
  kText,
  kMark,        // a short text that is not empty, such as a delimiter
  kCharacter,   // one ASCII character, or null
  kTexts,       // a text or a list of them
  kTextList,    // always a list
  kStarOrList,  // "*" or a list of texts
  kNumbers,     // a list
  kFile,        // a path, relative to the format file
  kOperand,     // anything that a condition can compare
  kRule,
  kRules,  // a list
  kTextMap,
  kTextsMap,  // each value a text or a list of them
  kRuleMap,
  kRuleMapOrFile,
  // Objects of the kind that Option::object names. Whoever reads them checks their keys.
  kObjects,  // an object or a list of them
  kObjectList,
  kObjectMap,
};

struct Option {
  std::string_view name;
  OptionType type = OptionType::kText;
  std::string_view summary;
  std::string_view default_json;  // empty if there is no default
  bool required = false;
  int64_t min = 0;  // of an integer; for a list, 1 says that it must not be empty
  Int128 max = std::numeric_limits<int32_t>::max();
  std::vector<std::string_view> choices;  // of a text; empty allows any
  std::string_view object;                // the name of an ObjectKind
  std::string_view hint;                  // added to the message about a wrong value
};

using Options = std::vector<Option>;

// An object that stands in a format file, such as a total or a column.
struct ObjectKind {
  std::string_view name;
  Options keys;
};

const Option* find_option(const Options& options, std::string_view name);

// What the option takes, for people: "a whole number from 1 to 64".
std::string describe_values(const Option& option);

// Reports whatever is wrong with the value's type, range or choice. Nested rules and objects are not looked
// into.
bool check_option(const Option& option, const Json& value, Mistakes& mistakes);

// The JSON Schema of the option's values, with its summary and default. Rules are expected at #/$defs/rule,
// and each kind of object beside them.
Json option_schema(const Option& option);

// A Markdown table of the options.
std::string options_table(const Options& options);
std::string markdown_row(std::initializer_list<std::string_view> cells);

}  // namespace maskfile
