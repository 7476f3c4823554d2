#pragma once

#include <string>

#include "api/algorithm.h"
#include "json/mistakes.h"

namespace maskfile::rules {

// The keys that any rule may have besides `algorithm` and that algorithm's own options.
const std::vector<Option>& common_options();

const Option* find_option(const std::vector<Option>& options, std::string_view name);

inline bool holds_rules(const Option& option) {
  return option.type == OptionType::kRule || option.type == OptionType::kRules ||
         option.type == OptionType::kRuleMap;
}

// What the option takes, for people: "a whole number from 1 to 64".
std::string describe_values(const Option& option);

// Reports whatever is wrong with the value's type, range or choice. Nested rules are not looked into.
bool check_option(const Option& option, const Json& value, Mistakes& mistakes);

}  // namespace maskfile::rules
