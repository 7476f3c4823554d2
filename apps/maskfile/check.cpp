#include "base/text.h"
#include "console.h"
#include "format_file.h"
#include "job_setup.h"
#include "report.h"
#include "set_commands.h"

namespace maskfile::app {

Status run_check(const Arguments& arguments) {
  if (names_whole_set(arguments)) return check_set(arguments);
  const std::string format = arguments.required("--format");
  const Limits limits = limits_for(arguments);
  const Plan plan = load_format(arguments, load_setting(arguments));
  if (arguments.operands.empty()) {
    log_info(concat(printable(format), " is valid"));
    return Status::kOk;
  }
  const Stopwatch stopwatch;
  Outcome outcome{{arguments.operands[0]}};
  const std::unique_ptr<Input> input = open_input(outcome.task.input, plan.encoding);
  run_with_console({plan, *input, input_name(outcome.task.input), limits}, outcome.tally);
  outcome.bytes_read = input->stored_bytes_read();
  outcome.seconds = stopwatch.seconds();
  log_summary(plan, outcome, "would be masked");
  return Status::kOk;
}

}  // namespace maskfile::app
