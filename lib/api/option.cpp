#include "api/option.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {
namespace {

constexpr size_t kLongestMark = 32;

bool is_decimal(const Json& value) {
  return value.is_number() && parse_decimal(value.text).has_value();
}

bool is_integer_in_range(const Option& option, const Json& value) {
  const std::optional<Decimal> number = value.is_number() ? parse_decimal(value.text) : std::nullopt;
  const std::optional<Decimal> whole = number ? rescale(*number, 0) : std::nullopt;
  return whole && whole->units >= option.min && whole->units <= option.max;
}

bool is_allowed_text(const Option& option, const Json& value) {
  return value.is_string() && (option.choices.empty() || std::ranges::count(option.choices, value.text) != 0);
}

std::string describe_text(const Option& option) {
  if (option.choices.empty()) return "a text";
  std::string text;
  for (size_t i = 0; i < option.choices.size(); ++i) {
    text += concat(i == 0                           ? ""
                   : i + 1 == option.choices.size() ? " or "
                                                    : ", ",
                   in_quotes(option.choices[i]));
  }
  return text;
}

std::string describe_range(const Option& option) {
  if (option.max < Option{}.max) return concat(" from ", option.min, " to ", to_string(Decimal{option.max}));
  return option.min <= -Option{}.max ? "" : concat(", ", option.min, " or more");
}

// What most likely fixes a value of the wrong kind.
std::string hint_for(const Option& option, const Json& value) {
  if (!option.hint.empty()) return concat("; ", option.hint);
  switch (option.type) {
    case OptionType::kBoolean:
      return value.is_string() && (value.text == "true" || value.text == "false") ? "; remove the quotes"
                                                                                  : "";
    case OptionType::kInteger:
    case OptionType::kNumber:
    case OptionType::kNumbers:
      if (value.is_string()) return parse_decimal(value.text) ? "; remove the quotes" : "";
      return value.is_number() && value.text.size() > 9 ? "; this one has too many digits" : "";
    case OptionType::kText:
    case OptionType::kTexts:
    case OptionType::kTextList:
    case OptionType::kTextMap:
      if (value.is_string()) return did_you_mean(value.text, option.choices);
      return value.is_number() || value.is_boolean() ? "; put this in double quotes" : "";
    default:
      return "";
  }
}

}  // namespace

const Option* find_option(const Options& options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &Option::name);
  return found == options.end() ? nullptr : &*found;
}

std::string describe_values(const Option& option) {
  const std::string_view some = option.min > 0 ? "one or more " : "";
  const std::string_view items = option.min > 0 ? "one or more" : "them";
  switch (option.type) {
    case OptionType::kBoolean:
      return "true or false";
    case OptionType::kInteger:
      return concat("a whole number", describe_range(option));
    case OptionType::kNumber:
      return "a number";
    case OptionType::kText:
      return describe_text(option);
    case OptionType::kTexts:
      return concat(describe_text(option), " or a list of ", items);
    case OptionType::kMark:
      return concat("a text of 1 to ", kLongestMark, " bytes");
    case OptionType::kCharacter:
      return "one ASCII character, or null";
    case OptionType::kTextList:
      return concat("a list of ", some, "texts");
    case OptionType::kStarOrList:
      return "\"*\" or a list of texts";
    case OptionType::kNumbers:
      return "a list of numbers";
    case OptionType::kFile:
      return "the name of a file";
    case OptionType::kOperand:
      return "a field or another operand, as a text";
    case OptionType::kRule:
      return "a rule";
    case OptionType::kRules:
      return "a list of rules";
    case OptionType::kTextMap:
      return "an object whose values are texts";
    case OptionType::kTextsMap:
      return "an object whose values are texts or lists of them";
    case OptionType::kRuleMap:
      return "an object whose values are rules";
    case OptionType::kRuleMapOrFile:
      return "an object whose values are rules, or the name of a file";
    case OptionType::kObjects:
      return concat("a ", option.object, " or a list of ", items);
    case OptionType::kObjectList:
      return concat("a list of ", some, option.object, 's');
    case OptionType::kObjectMap:
      return concat("an object whose values are ", option.object, 's');
  }
  return "";
}

bool check_option(const Option& option, const Json& value, Mistakes& mistakes) {
  const auto require = [&](bool holds, const Json& where) {
    if (!holds) {
      mistakes.add(where, concat(in_quotes(option.name), " must be ", describe_values(option),
                                 hint_for(option, where)));
    }
    return holds;
  };
  const auto require_of_items = [&](const auto& test) {
    bool all = true;
    for (const Json& item : value.items) all &= require(test(item), item);
    return all;
  };
  const auto is_text = [&](const Json& item) { return is_allowed_text(option, item); };
  const bool is_list = value.is_array() && (option.min <= 0 || !value.items.empty());

  switch (option.type) {
    case OptionType::kBoolean:
      return require(value.is_boolean(), value);
    case OptionType::kInteger:
      return require(is_integer_in_range(option, value), value);
    case OptionType::kNumber:
      return require(is_decimal(value), value);
    case OptionType::kText:
      return require(is_text(value), value);
    case OptionType::kTexts:
      return is_list ? require_of_items(is_text) : require(is_text(value), value);
    case OptionType::kMark:
      return require(value.is_string() && !value.text.empty() && value.text.size() <= kLongestMark, value);
    case OptionType::kCharacter:
      return require(
          value.is_null() || (value.is_string() && value.text.size() == 1 && value.text[0] != '\0'), value);
    case OptionType::kTextList:
      return require(is_list, value) && require_of_items(is_text);
    case OptionType::kStarOrList:
      return is_list ? require_of_items(is_text) : require(value.is_string() && value.text == "*", value);
    case OptionType::kNumbers:
      return require(is_list, value) && require_of_items(is_decimal);
    case OptionType::kFile:
    case OptionType::kOperand:
      return require(value.is_string() && !value.text.empty(), value);
    case OptionType::kRule:
      return true;
    case OptionType::kRules:
    case OptionType::kObjectList:
      return require(is_list, value);
    case OptionType::kObjects:
      return require(is_list || value.is_object(), value);
    case OptionType::kRuleMapOrFile:
      return require(value.is_object() || value.is_string(), value);
    case OptionType::kTextMap:
      return require(value.is_object(), value) && require_of_items(is_text);
    case OptionType::kTextsMap:
      return require(value.is_object(), value) && require_of_items([](const Json& item) {
               return item.is_string() ||
                      (item.is_array() && std::ranges::all_of(item.items, &Json::is_string));
             });
    case OptionType::kRuleMap:
    case OptionType::kObjectMap:
      return require(value.is_object(), value);
  }
  return false;
}

}  // namespace maskfile
