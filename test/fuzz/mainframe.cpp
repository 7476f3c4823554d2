// Records with pictures and tables. The first two bytes choose a format and limits; the rest is the file.
#include "base/text.h"
#include "driver/jobs.h"

namespace maskfile::fuzz {
namespace {

constexpr std::string_view kMainframeRules[] = {
    R"("keep": "*")",
    R"("mask": {"a": "noise", "b": {"algorithm": "constant", "value": "éxx"}, "c": "integer"}, "keep": ["n"])",
    R"("ragged": true, "drop": ["c"], "mask": {"b": "redact"}, "keep": "*", "filter": "substr($0, 2, 1) <> 'x'")",
    R"("mask": {"c": "integer"}, "keep": "*", "trailer": {"when": "true", "columns": [{"name": "t", "pic": "S999999999999"}],
                "totals": {"t": {"sum": "c", "verify": false}}})"};

std::vector<Plan> mainframe_plans() {
  std::vector<Plan> plans;
  for (const std::string_view file : {R"("record_length": 12,)", R"("record_format": "rdw",)", ""}) {
    for (const std::string_view encoding : {"", R"("encoding": "IBM037",)"}) {
      for (const std::string_view layout : kMainframeRules) {
        plans.push_back(test::plan_of(concat(R"({"type": "fixed", "columns": [{"name": "n", "pic": "9"},
            {"name": "c", "pic": "S9999", "usage": "comp"}, {"name": "a", "pic": "S99V9", "usage": "comp-3"},
            {"name": "g", "occurs": 2, "depending_on": "n", "columns": [{"name": "b", "pic": "XXX"}]},
            {"name": "b", "width": 1}],)",
                                             file, encoding, layout, '}')));
      }
    }
  }
  return plans;
}

const Target kMainframe("mainframe", [](std::string_view bytes) {
  static const std::vector<Plan> plans = mainframe_plans();
  if (bytes.size() < 2 || bytes.substr(2).starts_with('\x1F') || bytes.substr(2).starts_with('(')) return;
  const size_t choice = static_cast<uint8_t>(bytes[0]) % plans.size();
  const std::string_view data = bytes.substr(2);
  const test::JobResult result = run_both_ways(plans[choice], data, bytes[1]);
  if (result.status != Status::kOk || !result.rejects.empty()) return;
  require(!plans[choice].file.targets.empty() || result.output == data, "keeping everything changes no byte");
  if (choice % std::size(kMainframeRules) == 1) {
    require(test::run_in_memory(plans[choice - 1], result.output, {}).status == Status::kOk,
            "masked records can be read again");
  }
});

}  // namespace
}  // namespace maskfile::fuzz
