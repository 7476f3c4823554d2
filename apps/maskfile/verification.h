#pragma once

#include <memory>
#include <optional>
#include <string>

#include "config/load.h"
#include "crypto/sha256.h"
#include "evidence.h"
#include "verify/verifier.h"

// What `verify` and masking with --verify share.
namespace maskfile::app {

// For masking: throws a usage error if the options for verifying do not fit together.
void check_verify_options(const Arguments& arguments, size_t file_count);
// For messages.
std::string output_name(const std::string& path);
verify::Settings verify_settings(const Arguments& arguments, const Limits& limits);

// For the plans by which `verify` masks again, with the job's key if it is at hand, and reads a masked file.
LoadSetting setting_to_mask_again(const Arguments& arguments);
LoadSetting setting_to_read_masked(const Arguments& arguments);
// Totals shape no masked value, and under another key a sum might not fit its field.
inline void leave_out_totals(Plan& plan_to_mask_again) {
  plan_to_mask_again.totals.clear();
}

// An input whose stored bytes are hashed as they are read, if a report wants that.
class HashedInput {
 public:
  HashedInput(const std::string& path, const StatedEncoding& encoding, bool is_hashed);
  HashedInput(const HashedInput&) = delete;

  Input& input() { return *input_; }
  // Once it has been read to its end.
  std::string sha256() { return hash_ ? hash_->finish() : ""; }

 private:
  std::optional<Sha256> hash_;
  std::unique_ptr<Input> input_;
};

// Runs a job that only a verifier watches: with progress, and without the warnings that masking has given.
void run_watched_job(Job& job);

// Reads the one masked file of `verifier` from `path`, and completes the evidence, whose `outputs` names it.
// Throws if the file is not clean.
void check_masked_file(verify::Verifier& verifier, const Plan& masking, const Plan& reading,
                       const std::string& path, const Arguments& arguments, Limits limits,
                       Evidence& evidence);

// Logs the findings and puts them into the evidence. Throws if they are not clean.
void conclude(verify::Findings findings, const Plan& masking, const std::string& masked_name,
              const Arguments& arguments, Evidence& evidence);

}  // namespace maskfile::app
