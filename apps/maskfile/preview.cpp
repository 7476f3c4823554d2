#include "preview/preview.h"

#include <unistd.h>

#include <cstdlib>

#include "base/text.h"
#include "console.h"
#include "format_file.h"
#include "job_setup.h"
#include "set_commands.h"

namespace maskfile::app {
namespace {

size_t preview_width() {
  const char* stated = std::getenv("COLUMNS");
  const size_t width = stated != nullptr ? std::strtoul(stated, nullptr, 10) : 0;
  return width != 0 ? width : terminal_width(STDOUT_FILENO);
}

void preview_job(Job job, uint64_t records) {
  Preview preview(job.plan, records);
  job.observer = &preview;
  job.warn = log_warning;
  job.warn_of_doubt = log_doubt;
  job.limits.threads = 1;
  const auto show = [&] { print(preview.render(preview_width(), wants_colour(STDOUT_FILENO))); };
  try {
    Tally tally;
    run_job(job, tally);
  } catch (const Error&) {
    show();
    throw;
  }
  show();
  if (preview.empty()) log_info(concat(printable(job.input_name), " has no records"));
}

// Shows the first part of each table.
void preview_set(const Arguments& arguments, const Limits& limits, uint64_t records) {
  const sets::DataSet set = load_set(arguments, load_setting(arguments));
  check_key_of_set(arguments, set);
  const sets::SetInput input{set, arguments.operands[0], limits};
  const std::unique_ptr<sets::Subset> subset = find_subset(arguments, input);
  std::vector<bool> unseen(set.tables.size(), true);
  std::string_view gap;
  sets::read_parts(input, std::vector(unseen), sets::Order::kOneByOne, [&](const sets::Part& part, Job job) {
    const sets::TableId table = part.placement.table;
    if (!unseen[table]) return;
    unseen[table] = false;
    print(concat(gap, "table ", printable(set.tables[table].name), " (", printable(part.name), ")\n"));
    gap = "\n";
    if (subset) job.make_selector = subset->selector_for(table);
    preview_job(std::move(job), records);
  });
}

}  // namespace

Status run_preview(const Arguments& arguments) {
  const uint64_t records = arguments.number("--records", 10, 1, 100'000);
  const Limits limits = limits_for(arguments);
  if (names_whole_set(arguments)) {
    preview_set(arguments, limits, records);
    return Status::kOk;
  }
  const Plan plan = load_format(arguments, load_setting(arguments));
  check_random_key(arguments, plan);
  const std::unique_ptr<Input> input = open_input(arguments.operands[0], plan.encoding);
  preview_job({plan, *input, input_name(arguments.operands[0]), limits}, records);
  return Status::kOk;
}

}  // namespace maskfile::app
