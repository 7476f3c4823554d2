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
#include "verification.h"

namespace maskfile::app {
namespace {

// Outputs that appear together, once none of them can fail for lack of space.
class OutputSet {
 public:
  explicit OutputSet(size_t threads) : threads_(threads) {}

  Output* open(const std::optional<std::string>& path, Secrecy secrecy) {
    return path ? outputs_.emplace_back(open_output(*path, secrecy, threads_)).get() : nullptr;
  }
  // Also gives the path by which it can be read back.
  Output* open_held(const std::string& path, std::string& path_to_read) {
    HeldOutput held = open_held_output(path, threads_);
    path_to_read = held.path_to_read;
    return outputs_.emplace_back(std::move(held.output)).get();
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

    for (const Task& task : tasks) outcomes_.push_back({task});
    // Each verification takes all of --memory.
    const bool is_one_by_one = arguments_.has("--verify");
    run_tasks(tasks, is_one_by_one ? 1 : limits.threads, [&](size_t index, size_t threads) {
      Limits own = limits;
      if (!is_one_by_one) own.threads = threads;
      run_task(plan, own, outcomes_[index], tasks.size() == 1);
    });
    const Status status = std::ranges::max_element(outcomes_, {}, &Outcome::status)->status;
    const auto failed =
        std::ranges::count_if(outcomes_, [](const Outcome& one) { return one.status != Status::kOk; });
    if (failed != 0 && tasks.size() > 1)
      log_error(concat(failed, " of ", tasks.size(), " files failed, and have no output"));
    if (arguments_.has("--report")) {
      if (status != Status::kOk || tasks.size() > 1) write_report(&plan);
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
      check_verify_options(arguments_, tasks.size());
      Plan plan = load_format(arguments_, load_setting(arguments_, mode_));
      if (arguments_.has("--report")) add_source_hashes(arguments_, plan, sources_);
      if (arguments_.has("--verify")) {
        reading_ = load_format(arguments_, setting_to_read_masked(arguments_));
        limits.threads = verify_settings(arguments_, limits).affordable_threads();
      }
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

  void run_task(const Plan& plan, const Limits& limits, Outcome& outcome, bool is_alone) {
    const Task& task = outcome.task;
    const Stopwatch stopwatch;
    std::optional<HashedInput> input;
    const auto measure = [&] {
      outcome.bytes_read = input ? input->input().stored_bytes_read() : 0;
      outcome.seconds = stopwatch.seconds();
    };
    try {
      if (reading_)
        outcome.evidence = {
            .inputs = {{task.input}}, .outputs = {{task.output}}, .sources = sources_, .time = time_now()};
      input.emplace(
          task.input,
          mode_ == Mode::kUnmask ? encoding_for_unmasking(task.input, plan.encoding) : plan.encoding,
          reading_ && arguments_.has("--report"));
      OutputSet outputs(limits.threads);
      const Secrecy secrecy = mode_ == Mode::kUnmask ? Secrecy::kOwnerOnly : Secrecy::kOrdinary;
      std::string path_to_read;
      Output* const masked =
          reading_ ? outputs.open_held(task.output, path_to_read) : outputs.open(task.output, secrecy);
      Job job{plan,
              input->input(),
              input_name(task.input),
              limits,
              masked,
              outputs.open(task.rejects, Secrecy::kOwnerOnly),
              outputs.open(task.metadata, secrecy)};
      std::optional<verify::Verifier> verifier;
      if (reading_) {
        verifier.emplace(std::vector<verify::Table>{{"", &plan, &*reading_}},
                         verify_settings(arguments_, limits));
        verifier->watch_original(verifier->add_file(0, output_name(task.output)), job);
      }
      run_with_console(job, outcome.tally);
      outputs.sync();
      outcome.tally.bytes_written = masked->stored_size();
      if (verifier && reading_ && outcome.evidence) {
        outcome.evidence->inputs[0].sha256 = input->sha256();
        check_masked_file(*verifier, plan, *reading_, path_to_read, arguments_, limits, *outcome.evidence);
      }
      measure();
      // A report that cannot be written must not leave a new output behind a failed run.
      if (is_alone && arguments_.has("--report")) write_report(&plan);
      input->input().check_unchanged();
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
  }

  void open_report() {
    if (arguments_.has("--report")) report_ = open_output(arguments_.required("--report"));
    report_is_fresh_ = true;
  }

  void write_report(const Plan* plan) {
    if (!report_is_fresh_) open_report();
    report_is_fresh_ = false;
    if (arguments_.has("--verify") && names_a_page(arguments_.required("--report"))) {
      Evidence evidence = outcomes_.back().evidence.value_or(Evidence{.time = time_now()});
      evidence.status = outcomes_.back().status;
      evidence.error = outcomes_.back().error;
      report_->write(html_report(evidence, plan != nullptr ? algorithms_for(arguments_) : Algorithms()));
    } else {
      Json report = report_json(plan, outcomes_, plan != nullptr && arguments_.has("--out-dir"));
      report.add("sources", sources_json(sources_));
      report_->write(to_text(report));
    }
    report_->sync();
  }

  const Arguments& arguments_;
  const Mode mode_;
  std::optional<Plan> reading_;  // with --verify
  SourceHashes sources_;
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
