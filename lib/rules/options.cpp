#include "rules/options.h"

namespace maskfile::rules {

const std::vector<Option>& common_options() {
  static const std::vector<Option> options = {
      {.name = "scope",
       .summary = "A label mixed into the key. A nested rule without one has that of the rule around it"},
      {.name = "locale",
       .summary = "A [built-in locale or a folder of lists](locales.md). A rule without one has that of the "
                  "rule around it, or of the format file"},
      {.name = "max_length",
       .type = OptionType::kInteger,
       .summary = "The most characters in a result, of `on_invalid` too. A rule that chooses from lists "
                  "takes a shorter one; for any other, the value is invalid",
       .min = 1},
      {.name = "on_invalid",
       .type = OptionType::kRule,
       .summary = "The rule for values that this one cannot take. Without it they make the record bad"},
      {.name = "when", .summary = "In a list of rules: the condition under which this one applies"},
      {.name = "optional",
       .type = OptionType::kBoolean,
       .summary = "Do not fail the run if no record has this position or path"},
      {.name = "description", .summary = "A note for people"},
  };
  return options;
}

}  // namespace maskfile::rules
