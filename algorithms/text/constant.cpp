#include "algorithms/text/fixed_text.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

Algorithm constant_algorithm() {
  return {
      .name = "constant",
      .summary = "The same text for every value",
      .details = "Empty and null values stay as they are, as under every rule.",
      .construction = "The result is `value`.",
      .visible = "Which records had a value.",
      .options = {{.name = "value", .summary = "The text to write", .required = true}},
      .example = {R"({"algorithm": "constant", "value": "withheld"})", "Ida Fenn", "withheld"},
      .make = [](Setup& setup) { return std::make_unique<FixedText>(setup.text("value")); },
  };
}

}  // namespace maskfile::algorithms
