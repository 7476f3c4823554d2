#pragma once

#include <string>
#include <utility>
#include <vector>

#include "arguments.h"
#include "config/plan.h"
#include "verify/findings.h"

namespace maskfile::app {

// Each file that shapes a job's results, with its SHA-256: the format, rules, list, map and plugin files, but
// never the key. The hash is empty for a pipe, which cannot be read again.
using SourceHashes = std::vector<std::pair<std::string, std::string>>;
// Adds those that it lacks. To be called as soon as the plan is loaded.
void add_source_hashes(const Arguments& arguments, const Plan& plan, SourceHashes& hashes);
Json sources_json(const SourceHashes& hashes);

// All that a report of a verification tells.
struct Evidence {
  struct File {
    std::string path;
    std::string sha256;  // of its bytes as they are stored; empty if it was not read to its end
  };
  // A fingerprint is stated if the format pins it, and confirmed if its key gave the masked file's values.
  enum class Key : uint8_t { kUnknown, kStated, kConfirmed };

  std::vector<File> inputs;
  std::vector<File> outputs;  // one for each input
  SourceHashes sources;
  std::string key_id;
  Key key = Key::kUnknown;
  std::string time;  // ISO 8601, in UTC

  Status status = Status::kOk;
  std::string error;
  bool is_complete = false;  // there are findings, whether clean or not
  verify::Findings findings;
};

std::string time_now();

// The members that a verification adds to any JSON report.
void add_findings(const Evidence& evidence, Json& report);
std::string json_report(const Evidence& evidence);
// One HTML page for people. `algorithms` describe the rules.
std::string html_report(const Evidence& evidence, const Algorithms& algorithms);
bool names_a_page(std::string_view path);

}  // namespace maskfile::app
