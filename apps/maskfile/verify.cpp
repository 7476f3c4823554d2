#include "base/text.h"
#include "console.h"
#include "job_setup.h"
#include "progress.h"
#include "verify/leak_search.h"

namespace maskfile::app {
namespace {

using verify::Leftover;

void watch_file(const Plan& plan, const std::string& path, const Limits& limits, Observer& observer) {
  const std::unique_ptr<Input> input = open_input(path, plan.encoding);
  Progress progress(*input, input_name(path));
  Tally tally;
  // Masking has given the warnings already.
  run_job({.plan = plan,
           .input = *input,
           .input_name = input_name(path),
           .limits = limits,
           .observer = &observer,
           .progress = [&progress] { progress.update(); }},
          tally);
}

std::string count_of_records(uint64_t count) {
  return with_commas(count) + (count == 1 ? " record" : " records");
}

std::string describe_leftover(const Leftover& leftover, const FileSpec& file) {
  std::vector<std::string> lines;
  for (const uint64_t line : leftover.lines) lines.push_back(std::to_string(line));
  std::string text = concat(file.record_noun(), lines.size() > 1 ? "s " : " ", join(lines, ", "));
  if (leftover.count > lines.size())
    text += concat(" and ", with_commas(leftover.count - lines.size()), " more");
  if (leftover.layout == kNoLayout) {
    text += ", a comment";
  } else if (file.layouts.size() > 1) {
    text += concat(", record type ", in_quotes(file.layouts[leftover.layout].name));
  }
  if (!leftover.field.empty()) text += concat(", field ", in_quotes(leftover.field));
  if (leftover.kind == Leftover::Kind::kUnchanged) return text + ": still has its original value";

  const verify::Source& source = *leftover.source;
  const bool names_type = file.layouts.size() > 1 && source.layout != leftover.layout;
  return concat(text, ": holds the original ", in_quotes(source.name), " of ",
                leftover.kind == Leftover::Kind::kOwnRecord ? "the same record" : "another record",
                names_type ? concat(", of type ", in_quotes(file.layouts[source.layout].name)) : "");
}

// Returns how many finds there were.
uint64_t report_leftovers(const std::vector<Leftover>& leftovers, const FileSpec& file,
                          const std::string& name) {
  constexpr size_t kMostShown = 20;
  uint64_t finds = 0;
  size_t groups = 0;
  for (const Leftover& leftover : leftovers) {
    const std::string text = concat(name, ", ", describe_leftover(leftover, file));
    if (leftover.is_chance) {
      log_detail(text + "; not counted, since chance would give as many");
      continue;
    }
    finds += leftover.count;
    if (++groups <= kMostShown || verbosity() == Verbosity::kVerbose) log_error(text);
  }
  if (groups > kMostShown && verbosity() != Verbosity::kVerbose)
    log_error(concat("and ", groups - kMostShown, " more pairs of fields; -v lists them all"));
  return finds;
}

}  // namespace

Status run_verify(const Arguments& arguments) {
  const std::string format = arguments.required("--format");
  const std::string& original = arguments.operands[0];
  const std::string& masked = arguments.operands[1];
  if (original == "-" && masked == "-") arguments.fail_usage("only one of IN and OUT can be standard input");
  const auto plan_for = [&](Mode mode) {
    LoadSetting setting = load_setting(arguments, mode);
    setting.without_key = true;
    return load_plan(format, setting);
  };
  const Plan masking = plan_for(Mode::kMask);
  const Plan reading = plan_for(Mode::kInspect);

  // Since OUT exists, any bad records of IN were left out of it.
  Limits limits = limits_for(arguments);
  if (!arguments.has("--max-rejects")) limits.max_rejects = INT64_MAX;
  verify::Secrets secrets(masking);
  watch_file(masking, original, limits, secrets);
  limits.max_rejects = 0;
  verify::LeftoverSearch search(reading, secrets);
  watch_file(reading, masked, limits, search);

  const std::string name = printable(input_name(masked));
  if (const uint64_t finds = report_leftovers(search.leftovers(), reading.file, name)) {
    throw Error(
        Status::kData,
        concat(name, ": ", with_commas(finds), finds == 1 ? " original value is" : " original values are",
               " left; mask those fields (in prose, with free_text and its \"fields\"), or drop them"));
  }
  if (search.records() != secrets.records()) {
    throw Error(Status::kData,
                concat(name, " has ", count_of_records(search.records()), ", but masking ",
                       printable(input_name(original)), " gives ", with_commas(secrets.records()),
                       "; check that it was made from that file, with this format file"));
  }
  log_info(concat(name, ": no original value found in ", count_of_records(search.records())));
  return Status::kOk;
}

}  // namespace maskfile::app
