#include "job_setup.h"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "algorithms/algorithms.h"
#include "base/text.h"
#include "console.h"
#include "formats/formats.h"
#include "io/cpu_quota.h"
#include "plugin/loader.h"
#include "progress.h"

namespace maskfile::app {
namespace {

size_t default_threads() {
  // Beyond this, reading and writing set the pace, and more workers only take memory.
  constexpr size_t kMost = 16;
  size_t cores = 0;
#ifdef CPU_COUNT
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  if (cores == 0) cores = std::thread::hardware_concurrency();
  return std::clamp<size_t>(std::min(cores, cpu_quota().value_or(cores)), 1, kMost);
}

}  // namespace

const Algorithms& algorithms_for(const Arguments& arguments) {
  if (!arguments.has("--plugin")) return builtin_algorithms();
  static const Algorithms extended = [&arguments] {
    Algorithms all = builtin_algorithms();
    for (const std::string& path : arguments.texts("--plugin")) load_plugin(path, all);
    return all;
  }();
  return extended;
}

KeySources key_sources(const Arguments& arguments) {
  const char* variable = std::getenv("MASKFILE_KEY");
  return {arguments.text("--key-file"),
          variable != nullptr ? std::optional<std::string>(variable) : std::nullopt};
}

LoadSetting load_setting(const Arguments& arguments, Mode mode) {
  return {builtin_formats(), algorithms_for(arguments), key_sources(arguments), mode, false, log_doubt};
}

Limits limits_for(const Arguments& arguments) {
  const Limits usual;
  return {arguments.number("--threads", default_threads(), 1, 1024),
          arguments.number("--chunk-size", usual.chunk_size, 1, Limits::kLargestSize),
          arguments.number("--max-record-size", usual.max_record_size, 1, Limits::kLargestSize),
          arguments.number("--max-rejects", usual.max_rejects, 0, INT64_MAX)};
}

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

void check_random_key(const Arguments& arguments, const Plan& plan, bool replaces_input) {
  if (arguments.has("--random-key") && plan.has_key) {
    throw Error(
        Status::kUsage,
        "--random-key says that there is no key, but --key-file, MASKFILE_KEY or \"key_file\" gives one; "
        "remove one of the two");
  }
  if (plan.has_key || !plan.is_keyed() || arguments.has("--random-key")) return;
  if (replaces_input) {
    return Doubts(plan.file.version, log_doubt)
        .raise(
            Doubt::kForgottenKey, Status::kUsage,
            "no key was given, so --in-place masks the only copy with a random one, and its results will not "
            "repeat or be reversed; pass --key-file FILE, or --random-key if that is meant");
  }
  log_doubt(
      "no key was given, so this run has a random one and its results will not repeat; make one with "
      "`maskfile keygen FILE` and pass --key-file FILE, or pass --random-key if that is meant");
}

void check_metadata_option(const Arguments& arguments, bool extracts) {
  if (extracts != arguments.has("--metadata")) {
    throw Error(Status::kUsage,
                extracts ? "the format has \"extract\", so its values need a file; add --metadata FILE"
                         : "--metadata would hold nothing; add \"extract\" to the format file");
  }
}

void check_unmasking(const Plan& plan, const std::vector<std::string>& unrestored) {
  if (!plan.has_key) {
    throw Error(Status::kUsage,
                "unmask needs the key that masked the file; use --key-file, MASKFILE_KEY or \"key_file\"");
  }
  if (!plan.key_is_pinned) {
    log_warning(
        concat("no \"key_id\" pins the key, and a wrong key gives values that look right but are not; this "
               "key is ",
               plan.key_id));
  }
  if (!unrestored.empty()) log_warning(printable(concat("cannot restore ", join(unrestored, ", "))));
}

void run_with_console(Job job, Tally& tally) {
  Progress progress(job.input, job.input_name);
  job.warn = log_warning;
  job.warn_of_doubt = log_doubt;
  job.progress = [&progress] { progress.update(); };
  run_job(job, tally);
}

}  // namespace maskfile::app
