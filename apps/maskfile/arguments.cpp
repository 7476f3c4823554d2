#include "arguments.h"

#include <charconv>

#include "base/text.h"
#include "help.h"

namespace maskfile::app {

std::optional<std::string> Arguments::text(std::string_view option) const {
  return has(option) ? std::optional(given.at(option).back()) : std::nullopt;
}

std::vector<std::string> Arguments::texts(std::string_view option) const {
  return has(option) ? given.at(option) : std::vector<std::string>();
}

std::string Arguments::required(std::string_view option) const {
  if (!has(option)) {
    fail_usage(concat(option, " is missing", option == "--format" ? "; maskfile init IN drafts one" : ""));
  }
  return given.at(option).back();
}

uint64_t Arguments::number(std::string_view option, uint64_t fallback, uint64_t min, uint64_t max) const {
  if (!has(option)) return fallback;
  const std::string& written = given.at(option).back();
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(written.data(), written.data() + written.size(), value);
  std::string_view unit = end;
  if (unit.ends_with("iB")) unit.remove_suffix(2);
  const size_t power = unit.size() == 1 ? std::string_view("KMG").find(to_upper(unit[0])) + 1 : 0;
  const size_t shift = 10 * power;
  if (error != std::errc() || (*end != '\0' && power == 0) || value > max >> shift || value << shift < min) {
    throw Error(Status::kUsage, concat(option, " must be a whole number from ", min, " to ", max, ", not ",
                                       in_quotes(written)));
  }
  return value << shift;
}

void Arguments::validate() const {
  for (const auto& [option, values] : given) {
    if (!command->takes(option)) fail_usage(concat(option, " does not apply to this command"));
    if (values.size() > 1 && option != "--plugin") fail_usage(concat(option, " is given twice"));
  }
  if (operands.size() < command->fewest_operands) fail_usage("an operand is missing");
  if (operands.size() > command->most_operands) {
    fail_usage(concat(in_quotes(operands[command->most_operands]), " is one operand too many",
                      command->name == "init" ? "; the draft goes to standard output, so write > FILE" : ""));
  }
  for (const std::string& operand : operands) {
    if (operand.empty()) fail_usage("an operand is empty; is a shell variable unset?");
  }
}

void Arguments::fail_usage(const std::string& cause) const {
  throw Error(Status::kUsage, concat(cause, '\n', usage_text(*command), "maskfile --help tells more"));
}

}  // namespace maskfile::app
