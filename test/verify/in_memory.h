#pragma once

#include <string>
#include <string_view>

#include "support/memory_job.h"
#include "verify/verifier.h"

namespace maskfile::test {

// One format's plans: the job's own, and those of a `verify` that has no key.
class VerifiedFormat {
 public:
  explicit VerifiedFormat(std::string_view format)
      : job_(plan_of(format)),
        masking_(keyless(format, Mode::kMask)),
        reading_(keyless(format, Mode::kInspect)) {}

  std::string mask(std::string_view data) const { return run_in_memory(job_, data).output; }

  verify::Findings verify(const std::string& original, const std::string& masked,
                          const verify::Settings& settings = {},
                          size_t chunk_size = Limits().chunk_size) const {
    verify::Verifier verifier({{"", &masking_, &reading_}}, settings);
    const size_t file = verifier.add_file(0, "out");
    const Limits limits{.threads = settings.threads, .chunk_size = chunk_size};
    Tally tally;
    const auto first = open_bytes(original, masking_.encoding);
    Job masking{masking_, *first, "in", limits};
    verifier.watch_original(file, masking);
    run_job(masking, tally);
    verifier.end_originals();
    const auto second = open_bytes(masked, reading_.encoding);
    Job reading{reading_, *second, "out", limits};
    verifier.watch_masked(file, reading);
    run_job(reading, tally);
    return verifier.finish();
  }

 private:
  static Plan keyless(std::string_view format, Mode mode) {
    return compile_plan(format, "fmt.json",
                        {.formats = builtin_formats(),
                         .algorithms = builtin_algorithms(),
                         .mode = mode,
                         .without_key = true});
  }

  Plan job_;
  Plan masking_;
  Plan reading_;
};

}  // namespace maskfile::test
