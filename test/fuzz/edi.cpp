// The first two bytes choose a format and limits; the rest is the file.
#include <algorithm>

#include "base/text.h"
#include "driver/jobs.h"
#include "init/known_feed.h"

namespace maskfile::fuzz {
namespace {

constexpr size_t kPlansOfDialect = 3;

// For each dialect: one that keeps all, one that writes every separator, and the shipped one.
std::vector<Plan> edi_plans() {
  std::vector<Plan> plans;
  for (const std::string_view dialect : {"x12", "edifact", "hl7"}) {
    const std::string top = concat(R"({"version": 2, "dialect": ")", dialect, R"(", "keep": "*")");
    plans.push_back(test::plan_of(top + '}'));
    plans.push_back(test::plan_of(top + R"(, "mask": {"$3": "redact", "$4": {"algorithm": "constant",
                                            "value": "a*:^~+'?|\\&b", "on_invalid": "redact"}}})"));
    const std::string path = concat(dialect == "hl7" ? "hl7v2" : dialect, "/format.json");
    plans.push_back(test::plan_of(std::string(embedded_text(init::shipped_formats(), path))));
  }
  return plans;
}

std::string unwrapped(std::string text) {
  std::erase_if(text, [](char byte) { return byte == '\n' || byte == '\r'; });
  return text;
}

const Target kEdi("edi", [](std::string_view bytes) {
  static const std::vector<Plan> plans = edi_plans();
  if (bytes.size() < 2 || !is_plain_text(bytes.substr(2))) return;
  const size_t choice = static_cast<uint8_t>(bytes[0]) % plans.size();
  const std::string_view data = bytes.substr(2);
  const test::JobResult result = run_both_ways(plans[choice], data, bytes[1]);
  if (result.status != Status::kOk || !result.rejects.empty()) return;

  const Plan& keeping = plans[choice - choice % kPlansOfDialect];
  const test::JobResult again = test::run_in_memory(keeping, result.output);
  require(again.status == Status::kOk, "the output is a sound file of its dialect");
  if (choice % kPlansOfDialect == 0) {
    require(unwrapped(result.output) == unwrapped(std::string(data)),
            "keeping everything changes no byte but a wrapped file's line breaks");
  }
  if (choice % kPlansOfDialect == 1 && data.find_first_of("\r\n") == data.npos) {
    const std::string twice = test::run_in_memory(plans[choice], result.output).output;
    require(twice.size() <= result.output.size(),
            "a result adds no separator, so a second run finds no more to mask");
  }
});

}  // namespace
}  // namespace maskfile::fuzz
