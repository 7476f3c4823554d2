#include "verification.h"

#include <algorithm>

#include "base/text.h"
#include "console.h"
#include "find_wording.h"
#include "job_setup.h"
#include "progress.h"

namespace maskfile::app {

void check_verify_options(const Arguments& arguments, size_t file_count) {
  for (const std::string_view option : {"--quasi", "--memory"}) {
    if (arguments.has(option) && !arguments.has("--verify"))
      arguments.fail_usage(concat(option, " needs --verify"));
  }
  if (file_count > 1 && arguments.has("--verify") && names_a_page(arguments.text("--report").value_or("")))
    arguments.fail_usage("a page reports on one file or one data set; for several files, name a JSON report");
}

std::string output_name(const std::string& path) {
  return path == "-" ? "standard output" : path;
}

verify::Settings verify_settings(const Arguments& arguments, const Limits& limits) {
  verify::Settings settings{limits.threads,
                            arguments.number("--memory", verify::Settings::kUsualMemory, 1, INT64_MAX)};
  const std::optional<std::string> quasi = arguments.text("--quasi");
  for (size_t at = 0; quasi && at <= quasi->size();) {
    const size_t end = std::min(quasi->find(',', at), quasi->size());
    const std::string name(trim_spaces(std::string_view(*quasi).substr(at, end - at)));
    if (name.empty()) arguments.fail_usage("--quasi takes the names of fields, with commas between them");
    if (std::ranges::none_of(settings.quasi,
                             [&](const std::string& other) { return equal_ignoring_case(other, name); }))
      settings.quasi.push_back(name);
    at = end + 1;
  }
  return settings;
}

LoadSetting setting_to_mask_again(const Arguments& arguments) {
  LoadSetting setting = load_setting(arguments);
  setting.without_key = true;
  setting.uses_key_at_hand = true;
  return setting;
}

LoadSetting setting_to_read_masked(const Arguments& arguments) {
  LoadSetting setting = load_setting(arguments, Mode::kInspect);
  setting.without_key = true;
  return setting;
}

HashedInput::HashedInput(const std::string& path, const StatedEncoding& encoding, bool is_hashed) {
  StoredBytesWatcher watcher;
  if (is_hashed) watcher = [&hash = hash_.emplace()](std::string_view bytes) { hash.add(bytes); };
  input_ = open_input(path, encoding, watcher);
}

void run_watched_job(Job& job) {
  Progress progress(job.input, job.input_name);
  job.progress = [&progress] { progress.update(); };
  Tally tally;
  run_job(job, tally);
  job.progress = nullptr;
}

void check_masked_file(verify::Verifier& verifier, const Plan& masking, const Plan& reading,
                       const std::string& path, const Arguments& arguments, Limits limits,
                       Evidence& evidence) {
  verifier.end_originals();
  const std::string name = (arguments.has("--verify") ? output_name : input_name)(evidence.outputs[0].path);
  HashedInput masked(path, reading.encoding, arguments.has("--report"));
  limits.max_rejects = 0;
  // Results may be longer than their originals.
  limits.max_record_size = std::min(8 * limits.max_record_size + limits.chunk_size, Limits::kLargestSize);
  Job job{reading, masked.input(), name, limits};
  verifier.watch_masked(0, job);
  run_watched_job(job);
  evidence.outputs[0].sha256 = masked.sha256();
  conclude(verifier.finish(), masking, name, arguments, evidence);
}

void conclude(verify::Findings findings, const Plan& masking, const std::string& masked_name,
              const Arguments& arguments, Evidence& evidence) {
  const bool is_the_real_run = arguments.has("--verify");
  if (masking.has_key && masking.is_keyed() && (is_the_real_run || findings.key_is_confirmed)) {
    evidence.key = Evidence::Key::kConfirmed;
  } else if (masking.key_is_pinned) {
    evidence.key = Evidence::Key::kStated;
  }
  if (arguments.has("--key-file") && masking.is_keyed() && evidence.key != Evidence::Key::kConfirmed &&
      findings.records != 0)
    log_info(concat("--key-file did not give the values of ", printable(masked_name),
                    ", so no report confirms it; check the key, and that the original is named first"));
  if (evidence.key != Evidence::Key::kUnknown) evidence.key_id = masking.key_id;
  evidence.findings = std::move(findings);
  evidence.is_complete = true;
  const std::string error = log_findings(evidence.findings, masked_name, !is_the_real_run);
  if (!error.empty()) throw Error(Status::kData, error);
}

}  // namespace maskfile::app
