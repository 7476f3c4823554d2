#include "format_file.h"
#include "job_setup.h"
#include "old_report.h"
#include "set_verify.h"
#include "tasks.h"
#include "verification.h"

namespace maskfile::app {
namespace {

class VerifyRun {
 public:
  explicit VerifyRun(const Arguments& arguments)
      : arguments_(arguments),
        evidence_{
            .inputs = {{arguments.operands[0]}}, .outputs = {{arguments.operands[1]}}, .time = time_now()} {}

  Status run() {
    try {
      if (names_whole_set(arguments_)) {
        verify_set(arguments_, evidence_, [this](const Plan& plan) { open_report(plan); });
      } else {
        verify_file();
      }
    } catch (const Error& error) {
      evidence_.status = error.status();
      evidence_.error = error.what();
      if (!report_ && arguments_.has("--report") && may_hold_report(arguments_))
        report_ = open_output(arguments_.required("--report"));
      write_report();
      throw;
    }
    write_report();
    return Status::kOk;
  }

 private:
  void verify_file() {
    const std::string& original = arguments_.operands[0];
    const std::string& masked = arguments_.operands[1];
    if (original == "-" && masked == "-")
      arguments_.fail_usage("only one of IN and OUT can be standard input");
    Limits limits = limits_for(arguments_);
    const verify::Settings settings = verify_settings(arguments_, limits);
    limits.threads = settings.affordable_threads();
    // Since OUT exists, any bad records of IN were left out of it.
    if (!arguments_.has("--max-rejects")) limits.max_rejects = INT64_MAX;

    Plan masking = load_format(arguments_, setting_to_mask_again(arguments_));
    leave_out_totals(masking);
    const Plan reading = load_format(arguments_, setting_to_read_masked(arguments_));
    open_report(masking);

    verify::Verifier verifier({{"", &masking, &reading}}, settings);
    HashedInput input(original, masking.encoding, report_ != nullptr);
    Job job{masking, input.input(), input_name(original), limits};
    verifier.watch_original(verifier.add_file(0, input_name(masked)), job);
    run_watched_job(job);
    evidence_.inputs[0].sha256 = input.sha256();
    check_masked_file(verifier, masking, reading, masked, arguments_, limits, evidence_);
  }

  void open_report(const Plan& plan) {
    if (!arguments_.has("--report")) return;
    std::vector<std::string> needed = plan.sources;
    needed.insert(needed.end(), arguments_.operands.begin(), arguments_.operands.end());
    refuse_overwrites(arguments_, {}, needed);
    add_source_hashes(arguments_, plan, evidence_.sources);
    if (!report_) report_ = open_output(arguments_.required("--report"));
  }

  void write_report() {
    if (!report_) return;
    // Without findings there is nothing to describe, and a plugin may be what failed.
    const bool is_page = names_a_page(arguments_.required("--report"));
    report_->write(
        is_page ? html_report(evidence_, evidence_.is_complete ? algorithms_for(arguments_) : Algorithms())
                : json_report(evidence_));
    report_->sync();
    report_->commit();
  }

  const Arguments& arguments_;
  Evidence evidence_;
  std::unique_ptr<Output> report_;
};

}  // namespace

Status run_verify(const Arguments& arguments) {
  return VerifyRun(arguments).run();
}

}  // namespace maskfile::app
