#include "preview/preview.h"

#include <unistd.h>

#include <cstdlib>

#include "base/text.h"
#include "console.h"
#include "job_setup.h"

namespace maskfile::app {
namespace {

size_t preview_width() {
  const char* stated = std::getenv("COLUMNS");
  const size_t width = stated != nullptr ? std::strtoul(stated, nullptr, 10) : 0;
  return width != 0 ? width : terminal_width(STDOUT_FILENO);
}

}  // namespace

Status run_preview(const Arguments& arguments) {
  const std::string format = arguments.required("--format");
  const uint64_t records = arguments.number("--records", 10, 1, 100'000);
  Limits limits = limits_for(arguments);
  limits.threads = 1;
  const Plan plan = load_plan(format, load_setting(arguments));
  check_random_key(arguments, plan);

  const std::string name = input_name(arguments.operands[0]);
  const std::unique_ptr<Input> input = open_input(arguments.operands[0], plan.encoding);
  Preview preview(plan, records);
  const auto show = [&] { print(preview.render(preview_width(), wants_colour(STDOUT_FILENO))); };
  try {
    Tally tally;
    run_job({.plan = plan,
             .input = *input,
             .input_name = name,
             .limits = limits,
             .observer = &preview,
             .warn = log_warning,
             .warn_of_doubt = log_doubt},
            tally);
  } catch (const Error&) {
    show();
    throw;
  }
  show();
  if (preview.empty()) log_info(concat(printable(name), " has no records"));
  return Status::kOk;
}

}  // namespace maskfile::app
