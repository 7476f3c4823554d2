// Masking and unmasking: the same run, with the plan loaded for one direction or the other.
#include <algorithm>

#include "base/text.h"
#include "console.h"
#include "format_file.h"
#include "io/files.h"
#include "io/unstated_encoding.h"
#include "job_setup.h"
#include "old_report.h"
#include "report.h"
#include "set_commands.h"

namespace maskfile::app {
namespace {

// Outputs that appear together, once none of them can fail for lack of space.
class OutputSet {
 public:
  explicit OutputSet(size_t threads) : threads_(threads) {}

  Output* open(const std::optional<std::string>& path, Secrecy secrecy) {
    return path ? outputs_.emplace_back(open_output(*path, secrecy, threads_)).get() : nullptr;
  }
  void sync() {
    for (const auto& output : outputs_) output->sync();
  }
  // The first comes last, so whoever waits for it finds the others in place.
  void commit() {
    for (auto output = outputs_.rbegin(); output != outputs_.rend(); ++output) (*output)->commit();
  }

 private:
  size_t threads_;
  std::vector<std::unique_ptr<Output>> outputs_;
};

class MaskRun {
 public:
  MaskRun(const Arguments& arguments, Mode mode) : arguments_(arguments), mode_(mode) {}

  Status run() {
    Limits limits;
    std::vector<Task> tasks;
    const Plan plan = prepare(limits, tasks);
    open_report();

    Status status = Status::kOk;
    for (const Task& task : tasks)
      status = std::max(status, run_task(plan, limits, task, &task == &tasks.back()));
    const auto failed =
        std::ranges::count_if(outcomes_, [](const Outcome& one) { return one.status != Status::kOk; });
    if (failed != 0 && tasks.size() > 1)
      log_error(concat(failed, " of ", tasks.size(), " files failed, and have no output"));
    if (arguments_.has("--report")) {
      if (outcomes_.back().status != Status::kOk) write_report(&plan);
      report_->commit();
    }
    return status;
  }

 private:
  Plan prepare(Limits& limits, std::vector<Task>& tasks) {
    try {
      arguments_.required("--format");
      limits = limits_for(arguments_);
      tasks = plan_tasks(arguments_);
      Plan plan = load_format(arguments_, load_setting(arguments_, mode_));
      refuse_overwrites(arguments_, tasks, plan.sources);
      check_plan(plan, tasks);
      // Where a path leads is certain only once its folders exist.
      if (make_folders(arguments_)) refuse_overwrites(arguments_, tasks, plan.sources);
      return plan;
    } catch (const Error& error) {
      Outcome& outcome = outcomes_.emplace_back();
      outcome.status = error.status();
      outcome.error = error.what();
      if (arguments_.has("--report") && may_hold_report(arguments_)) {
        write_report(nullptr);
        report_->commit();
      }
      throw;
    }
  }

  void check_plan(const Plan& plan, const std::vector<Task>& tasks) const {
    check_metadata_option(arguments_, plan.extracts());
    const auto replaces_input = [](const Task& task) {
      return task.input != "-" && is_same_file(task.input, task.output);
    };
    if (mode_ == Mode::kMask)
      return check_random_key(arguments_, plan, std::ranges::any_of(tasks, replaces_input));
    check_unmasking(plan, plan.unrestored);
  }

  Status run_task(const Plan& plan, const Limits& limits, const Task& task, bool is_last) {
    Outcome& outcome = outcomes_.emplace_back(Outcome{task});
    const Stopwatch stopwatch;
    std::unique_ptr<Input> input;
    const auto measure = [&] {
      outcome.bytes_read = input ? input->stored_bytes_read() : 0;
      outcome.seconds = stopwatch.seconds();
    };
    try {
      input =
          open_input(task.input, mode_ == Mode::kUnmask ? encoding_for_unmasking(task.input, plan.encoding)
                                                        : plan.encoding);
      OutputSet outputs(limits.threads);
      const Secrecy secrecy = mode_ == Mode::kUnmask ? Secrecy::kOwnerOnly : Secrecy::kOrdinary;
      Output* const masked = outputs.open(task.output, secrecy);
      run_with_console(
          {plan, *input, input_name(task.input), limits, masked,
           outputs.open(task.rejects, Secrecy::kOwnerOnly), outputs.open(task.metadata, secrecy)},
          outcome.tally);
      outputs.sync();
      outcome.tally.bytes_written = masked->stored_size();
      measure();
      // A report that cannot be written must not leave a new output behind a failed run.
      if (is_last && arguments_.has("--report")) write_report(&plan);
      input->check_unchanged();
      outputs.commit();
      log_summary(plan, outcome, mode_ == Mode::kMask ? "masked" : "unmasked");
    } catch (const Error& error) {
      measure();
      outcome.status = error.status();
      outcome.error = error.what();
      outcome.tally.targets
          .clear();  // they are added up a chunk at a time, so they would be no exact figures
      log_error(outcome.error);
    }
    return outcome.status;
  }

  void open_report() {
    if (arguments_.has("--report")) report_ = open_output(arguments_.required("--report"));
    report_is_fresh_ = true;
  }

  void write_report(const Plan* plan) {
    if (!report_is_fresh_) open_report();
    report_is_fresh_ = false;
    const std::string text =
        to_text(report_json(plan, outcomes_, plan != nullptr && arguments_.has("--out-dir")));
    report_->write(text);
    report_->sync();
  }

  const Arguments& arguments_;
  const Mode mode_;
  std::vector<Outcome> outcomes_;
  std::unique_ptr<Output> report_;
  bool report_is_fresh_ = false;
};

}  // namespace

Status run_mask(const Arguments& arguments) {
  return names_whole_set(arguments) ? mask_set(arguments, Mode::kMask)
                                    : MaskRun(arguments, Mode::kMask).run();
}

Status run_unmask(const Arguments& arguments) {
  return names_whole_set(arguments) ? mask_set(arguments, Mode::kUnmask)
                                    : MaskRun(arguments, Mode::kUnmask).run();
}

}  // namespace maskfile::app
