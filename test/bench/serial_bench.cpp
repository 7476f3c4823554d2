// How long a job spends in each step that takes one chunk at a time, and the ceiling that this sets.
// usage: serial_bench FORMAT IN OUT
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "algorithms/algorithms.h"
#include "config/load.h"
#include "engine/job.h"
#include "formats/formats.h"
#include "io/files.h"
#include "rules/reference.h"

namespace maskfile {
namespace {

struct Timing {
  double total = 0;
  OrderedSeconds ordered;
  double gigabytes = 0;
};

// On one thread, so that no step waits for a core.
Timing time_job(const Plan& plan, const char* in, const char* out) {
  std::remove(out);
  const auto start = std::chrono::steady_clock::now();
  const std::unique_ptr<Input> input = open_input(in, plan.encoding);
  const std::unique_ptr<Output> output = open_output(out);
  Tally tally;
  run_job({.plan = plan, .input = *input, .input_name = in, .masked = output.get()}, tally);
  output->commit();
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), tally.ordered,
          static_cast<double>(input->stored_bytes_read()) / 1e9};
}

void report(const char* format, const char* in, const char* out) {
  const char* key = std::getenv("MASKFILE_KEY");
  const Plan plan = compile_plan(read_small_file(format, "format file", kMaxFormatFileSize), format,
                                 {builtin_formats(),
                                  builtin_algorithms(),
                                  {.variable = key != nullptr ? key : std::string(kExampleKey)}});
  std::vector<Timing> timings(7);
  for (Timing& timing : timings) timing = time_job(plan, in, out);
  std::ranges::sort(timings, {}, &Timing::total);
  const auto& [total, ordered, gigabytes] = timings[timings.size() / 2];

  std::printf("%-22s %7s %7s %7s\n", "step", "seconds", "share", "GB/s");
  double longest = 0;
  for (const auto& [name, seconds] : {std::pair{"reading and framing", ordered.reading},
                                      {"settling", ordered.settling},
                                      {"writing", ordered.writing},
                                      {"the whole job", total}}) {
    std::printf("%-22s %7.3f %6.1f%% %7.1f\n", name, seconds, 100 * seconds / total, gigabytes / seconds);
    if (seconds != total) longest = std::max(longest, seconds);
  }
  // The ordered steps overlap each other, so the longest one sets the ceiling, not their sum.
  for (const int cores : {8, 32}) {
    std::printf("projected ceiling on %d cores: %.1f GB/s\n", cores,
                gigabytes / std::max(longest, total / cores));
  }
}

}  // namespace
}  // namespace maskfile

int main(int argc, char** argv) try {
  if (argc != 4) throw maskfile::Error(maskfile::Status::kUsage, "usage: serial_bench FORMAT IN OUT");
  maskfile::report(argv[1], argv[2], argv[3]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
