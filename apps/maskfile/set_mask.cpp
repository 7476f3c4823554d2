// Masking, unmasking and checking a whole data set.
#include <algorithm>

#include "base/text.h"
#include "console.h"
#include "format_file.h"
#include "job_setup.h"
#include "old_report.h"
#include "progress.h"
#include "set_commands.h"
#include "set_report.h"
#include "set_verify.h"
#include "verification.h"

namespace maskfile::app {
namespace {

std::unique_ptr<sets::SetRun> make_run(sets::SetJob job, Progress& progress, Output* dump = nullptr) {
  job.warn = log_warning;
  job.warn_of_doubt = log_doubt;
  job.progress = [&progress](uint64_t done, uint64_t size) { progress.update(done, size); };
  return job.input.set.is_dump ? sets::make_dump_run(std::move(job), dump)
                               : sets::make_folder_run(std::move(job));
}

// An output folder is replaced as a whole, and everything in the input folder is data.
void refuse_nested_folders(const Arguments& arguments, const Task& task, std::vector<std::string> needed) {
  for (const std::string_view option : {"--report", "--plugin"}) {
    for (const std::string& path : arguments.texts(option)) needed.push_back(path);
  }
  std::vector<std::string> folders = {task.input};
  for (const std::optional<std::string>& folder : {std::optional(task.output), task.rejects, task.metadata}) {
    if (!folder) continue;
    if (*folder == "-") arguments.fail_usage("a set of files is written to a folder, not to standard output");
    for (const std::string& other : folders) {
      if (sets::lies_in(*folder, other) || sets::lies_in(other, *folder))
        arguments.fail_usage(concat("the folders ", in_quotes(other), " and ", in_quotes(*folder),
                                    " overlap; keep them apart"));
    }
    for (const std::string& file : needed) {
      if (sets::lies_in(file, *folder))
        arguments.fail_usage(concat(in_quotes(*folder), " is replaced as a whole, so ", in_quotes(file),
                                    " must lie outside it"));
    }
    folders.push_back(*folder);
  }
}

// Before the paths are checked, the report may name a place in a folder that must stay as it is.
bool may_report_early(const Arguments& arguments) {
  std::vector<std::string> folders = arguments.operands;
  for (const std::string_view option : {"--rejects", "--metadata"}) {
    for (const std::string& path : arguments.texts(option)) folders.push_back(path);
  }
  const std::string report = arguments.required("--report");
  const auto holds_report = [&](const std::string& folder) {
    return sets::is_folder(folder) && sets::lies_in(report, folder);
  };
  return may_hold_report(arguments) && (report == "-" || std::ranges::none_of(folders, holds_report));
}

class SetMasking {
 public:
  SetMasking(const Arguments& arguments, Mode mode) : arguments_(arguments), mode_(mode) {}

  Status run() {
    try {
      prepare();
      mask();
    } catch (const Error& error) {
      Outcome whole = outcome();
      whole.status = error.status();
      whole.error = error.what();
      if (arguments_.has("--report") && (is_prepared_ || may_report_early(arguments_)))
        stage_report(whole)->commit();
      throw;
    }
    return Status::kOk;
  }

 private:
  void prepare() {
    if (arguments_.has("--out-dir"))
      arguments_.fail_usage("a set takes IN and OUT; for some of its files, add --table");
    limits_ = limits_for(arguments_);
    task_ = plan_tasks(arguments_).front();
    check_verify_options(arguments_, 1);
    const sets::DataSet& set = set_.emplace(load_set(arguments_, load_setting(arguments_, mode_)));
    std::vector<std::string> sources;
    std::vector<std::string> unrestored;
    bool extracts = false;
    for (const sets::Table& table : set.tables) {
      sources.insert(sources.end(), table.plan.sources.begin(), table.plan.sources.end());
      for (const std::string& field : table.plan.unrestored)
        unrestored.push_back(concat(table.name, '.', field));
      if (arguments_.has("--report")) add_source_hashes(arguments_, table.plan, sources_);
      extracts = extracts || table.plan.extracts();
    }
    if (!set.is_dump && arguments_.has("--in-place"))
      arguments_.fail_usage("a folder is not masked in place; name another for the output");
    if (!set.is_dump && sets::is_folder(task_.input)) refuse_nested_folders(arguments_, task_, sources);
    refuse_overwrites(arguments_, {task_}, sources);
    check_metadata_option(arguments_, extracts);
    mode_ == Mode::kMask ? check_key_of_set(arguments_, set, arguments_.has("--in-place"))
                         : check_unmasking(set.shared(), unrestored);
    is_prepared_ = true;
  }

  void mask() {
    const sets::SetInput input{set_.value(), task_.input, limits_};
    if (arguments_.has("--verify")) sets::require_rereadable(input, "--verify");
    if (arguments_.has("--verify") && input.set.is_dump)
      held_dump_ = open_held_output(task_.output, limits_.threads);
    subset_ = find_subset(arguments_, input);
    Progress progress(input.name());
    run_ = make_run({input, task_.output, task_.rejects, task_.metadata,
                     mode_ == Mode::kUnmask ? Secrecy::kOwnerOnly : Secrecy::kOrdinary, subset_.get()},
                    progress, held_dump_.output.get());
    run_->run();
    if (arguments_.has("--verify")) {
      const std::string written = run_->staged_path().value_or(held_dump_.path_to_read);
      compare_sets(arguments_, {input, subset_.get(), written, output_name(task_.output)},
                   evidence_.emplace(Evidence{.sources = sources_, .time = time_now()}));
    }
    // A report that cannot be written must not leave a new output behind a failed run.
    const Outcome whole = outcome();
    const std::unique_ptr<Output> report = arguments_.has("--report") ? stage_report(whole) : nullptr;
    run_->commit();
    if (report) report->commit();
    log_set_summary(input.set, whole, run_->outcomes(), mode_ == Mode::kMask ? "masked" : "unmasked");
  }

  Outcome outcome() const {
    Outcome whole = outcome_of_set(task_, run_.get(), stopwatch_.seconds());
    whole.evidence = evidence_;
    return whole;
  }

  std::string report_text(const Outcome& whole) const {
    if (arguments_.has("--verify") && names_a_page(arguments_.required("--report"))) {
      Evidence evidence = evidence_.value_or(Evidence{.time = time_now()});
      evidence.status = whole.status;
      evidence.error = whole.error;
      return html_report(evidence, set_ ? algorithms_for(arguments_) : Algorithms());
    }
    Json report = set_report(set_ ? &*set_ : nullptr, whole,
                             run_ ? std::span(run_->outcomes()) : std::span<const sets::PartOutcome>());
    report.add("sources", sources_json(sources_));
    return to_text(report);
  }

  std::unique_ptr<Output> stage_report(const Outcome& whole) const {
    std::unique_ptr<Output> report = open_output(arguments_.required("--report"));
    report->write(report_text(whole));
    report->sync();
    return report;
  }

  const Arguments& arguments_;
  const Mode mode_;
  Stopwatch stopwatch_;
  Limits limits_;
  Task task_;
  std::optional<sets::DataSet> set_;
  std::unique_ptr<sets::Subset> subset_;
  HeldOutput held_dump_;  // with --verify
  std::unique_ptr<sets::SetRun> run_;
  SourceHashes sources_;
  std::optional<Evidence> evidence_;
  bool is_prepared_ = false;
};

// For a scheduler that gives each file to a task of its own.
void print_files(const sets::SetInput& input) {
  if (input.set.is_dump)
    throw Error(Status::kUsage, "--list is for a set of files, and a dump is one stream");
  Json files = Json::array();
  for (const sets::Part& part : sets::list_folder(input)) {
    using Fate = sets::Placement::Fate;
    const Fate fate = part.placement.fate;
    Json& file = files.add(Json::object());
    file.add("file", Json::string(part.path));
    file.add("action", Json::string(fate == Fate::kMasked   ? "mask"
                                    : fate == Fate::kCopied ? "copy"
                                                            : "skip"));
    if (fate == Fate::kMasked) file.add("table", Json::string(input.set.tables[part.placement.table].name));
  }
  print(to_text(files));
}

}  // namespace

std::unique_ptr<sets::Subset> find_subset(const Arguments& arguments, const sets::SetInput& input) {
  if (!arguments.has("--subset")) return nullptr;
  if (arguments.texts("--subset").size() > 1) arguments.fail_usage("--subset takes one table");
  const sets::SubsetRequest request = sets::parse_subset(input.set, arguments.required("--subset"));
  sets::require_rereadable(input, "--subset");
  return std::make_unique<sets::Subset>(input, request);
}

void check_key_of_set(const Arguments& arguments, const sets::DataSet& set, bool replaces_input) {
  const auto keyed =
      std::ranges::find_if(set.tables, [](const sets::Table& table) { return table.plan.is_keyed(); });
  check_random_key(arguments, keyed != set.tables.end() ? keyed->plan : set.shared(), replaces_input);
  if (keyed == set.tables.end() && !set.shared().has_key && arguments.has("--subset") &&
      !arguments.has("--random-key"))
    log_doubt("no key was given, so --subset chooses other rows on each run; pass --key-file FILE");
}

Status mask_set(const Arguments& arguments, Mode mode) {
  return SetMasking(arguments, mode).run();
}

Status check_set(const Arguments& arguments) {
  const Limits limits = limits_for(arguments);
  const sets::DataSet set = load_set(arguments, load_setting(arguments));
  if (arguments.operands.empty()) {
    if (arguments.has("--list")) arguments.fail_usage("--list needs the set's folder");
    if (arguments.has("--subset")) sets::parse_subset(set, arguments.required("--subset"));
    log_info(concat(printable(arguments.required("--format")), " is valid"));
    return Status::kOk;
  }
  const sets::SetInput input{set, arguments.operands[0], limits};
  if (arguments.has("--list")) {
    print_files(input);
    return Status::kOk;
  }
  const Stopwatch stopwatch;
  const std::unique_ptr<sets::Subset> subset = find_subset(arguments, input);
  Progress progress(input.name());
  const std::unique_ptr<sets::SetRun> run = make_run({.input = input, .subset = subset.get()}, progress);
  run->run();
  log_set_summary(set, outcome_of_set({input.path}, run.get(), stopwatch.seconds()), run->outcomes(),
                  "would be masked");
  return Status::kOk;
}

}  // namespace maskfile::app
