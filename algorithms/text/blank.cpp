#include "algorithms/text/fixed_text.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

Algorithm blank_algorithm() {
  return {
      .name = "blank",
      .summary = "An empty value",
      .details =
          "The field stays, with nothing in it. Where that would leave a blank line, it is written as "
          "`\"\"`. To remove the column itself, list it in the layout's `drop`.",
      .construction = "The result is the empty text.",
      .visible = "The quotes and spaces around the value, and which values were spelt as one of the `nulls`.",
      .example = {R"("blank")", "Ida Fenn", ""},
      .make = [](Setup& /*setup*/) { return std::make_unique<FixedText>(""); },
  };
}

}  // namespace maskfile::algorithms
