// The commands that describe the algorithms and the format file.
#include "base/text.h"
#include "config/key_reference.h"
#include "config/schema.h"
#include "console.h"
#include "formats/formats.h"
#include "job_setup.h"
#include "rules/reference.h"
#include "rules/unknown_algorithm.h"

namespace maskfile::app {

Status run_algorithms(const Arguments& arguments) {
  const Algorithms& algorithms = algorithms_for(arguments);
  if (arguments.operands.empty()) {
    print(arguments.has("--markdown") ? algorithms_markdown(algorithms) : describe_algorithms(algorithms));
    return Status::kOk;
  }
  const std::string& name = arguments.operands[0];
  if (const Algorithm* algorithm = find_algorithm(algorithms, name)) {
    print(describe_algorithm(*algorithm));
    return Status::kOk;
  }
  std::vector<std::string_view> known;
  for (const Algorithm& algorithm : algorithms) known.push_back(algorithm.name);
  throw Error(Status::kUsage, describe_unknown_algorithm(name, known));
}

Status run_schema(const Arguments& arguments) {
  if (arguments.has("--markdown")) {
    print(keys_markdown(builtin_formats()));
    return Status::kOk;
  }
  print(to_text(format_schema(builtin_formats(), algorithms_for(arguments))));
  return Status::kOk;
}

}  // namespace maskfile::app
