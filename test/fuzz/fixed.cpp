// The first two bytes choose a format and limits; the rest is the file.
#include "base/text.h"
#include "driver/jobs.h"
#include "formats/fixed/keys.h"

namespace maskfile::fuzz {
namespace {

std::vector<Plan> fixed_plans() {
  std::vector<Plan> plans;
  for (const std::string_view file :
       {"", R"("unit": "bytes",)", R"("record_length": 9,)", R"("unit": "bytes", "record_length": 9,)",
        R"("unit": "bytes", "encoding": "CP932",)", R"("terminator": "~", "comment": "#",)"}) {
    for (
        const std::string_view layout :
        {R"("keep": "*")",
         R"("mask": {"b": {"algorithm": "constant", "value": "é山x"}, "c": "redact"}, "keep": ["a"])",
         R"("ragged": true, "drop": ["a"], "mask": {"$2..": {"algorithm": "fpe", "on_invalid": "hash"}})",
         R"("mask": {"c": "noise"}, "keep": "*", "filter": "substr($0, 2, 1) <> 'x'", "header": {"when": "true"},
                "trailer": {"when": "true", "columns": [{"name": "n", "width": 9}],
                            "totals": {"n": {"sum": "c", "verify": false}}})"}) {
      plans.push_back(test::plan_of(concat(R"({"type": "fixed", "columns": [{"name": "a", "width": 2},
          {"name": "b", "width": 3}, {"name": "c", "width": 4, "align": "right"}],)",
                                           file, layout, '}')));
    }
  }
  return plans;
}

const Target kFixed("fixed", [](std::string_view bytes) {
  static const std::vector<Plan> plans = fixed_plans();
  if (bytes.size() < 2 || !is_plain_text(bytes.substr(2))) return;
  const Plan& plan = plans[static_cast<uint8_t>(bytes[0]) % plans.size()];
  const std::string_view data = bytes.substr(2);
  const test::JobResult result = run_both_ways(plan, data, bytes[1]);
  if (result.status != Status::kOk || !result.rejects.empty()) return;
  require(!plan.file.targets.empty() || result.output == data, "keeping everything changes no byte");
  if (!plan.file.has_line_ends && fixed::settings_of(plan.file).widths_in_bytes &&
      plan.file.targets.size() == 2 && plan.totals.empty() && !plan.file.layouts[0].ragged) {
    require(result.output.size() == data.size(), "records keep their length");
  }
});

}  // namespace
}  // namespace maskfile::fuzz
