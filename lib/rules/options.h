#pragma once

#include "api/algorithm.h"

namespace maskfile::rules {

// The keys that any rule may have besides `algorithm` and that algorithm's own options.
const std::vector<Option>& common_options();

inline bool holds_rules(const Option& option) {
  return option.type == OptionType::kRule || option.type == OptionType::kRules ||
         option.type == OptionType::kRuleMap;
}

}  // namespace maskfile::rules
