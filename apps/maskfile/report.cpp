#include "report.h"

#include "base/text.h"
#include "console.h"
#include "find_wording.h"
#include "job_setup.h"

namespace maskfile::app {
namespace {

void add_to(RecordCounts& sum, const RecordCounts& counts) {
  sum = {sum.written + counts.written, sum.filtered + counts.filtered, sum.rejected + counts.rejected};
}

Json counts_json(std::initializer_list<std::pair<std::string_view, uint64_t>> counts) {
  Json json = Json::object();
  for (const auto& [name, count] : counts) json.add(name, Json::count(count));
  return json;
}

Json records_json(const RecordCounts& counts) {
  return counts_json({{"read", counts.read()},
                      {"written", counts.written},
                      {"filtered", counts.filtered},
                      {"rejected", counts.rejected}});
}

Json outcome_json(const Outcome& outcome, bool has_paths) {
  Json json = Json::object();
  json.add("status", Json::string(outcome.status == Status::kOk ? "ok" : "failed"));
  json.add("exit_status", Json::count(static_cast<size_t>(outcome.status)));
  if (outcome.status != Status::kOk) json.add("error", Json::string(outcome.error));
  if (has_paths) {
    json.add("input", Json::string(outcome.task.input));
    json.add("output", Json::string(outcome.task.output));
  }
  const Tally& tally = outcome.tally;
  json.add("records", records_json(tally.records));
  json.add("totals",
           counts_json({{"verified", tally.totals_verified}, {"unverified", tally.totals_unverified}}));
  json.add("bytes", counts_json({{"read", outcome.bytes_read}, {"written", tally.bytes_written}}));
  json.add("seconds", Json::number(with_decimals(outcome.seconds, 3)));
  if (outcome.evidence) add_findings(*outcome.evidence, json);
  return json;
}

Json layouts_json(const Plan& plan, const Tally& tally) {
  Json layouts = Json::object();
  for (size_t id = 0; id < plan.file.layouts.size(); ++id) {
    Json& layout = layouts.add(plan.file.layouts[id].name, records_json(tally.layouts[id]));
    Json& fields = layout.add("fields", Json::object());
    for (const TargetId target : plan.file.layouts[id].targets) {
      if (!plan.rules[target].rule) continue;
      const ValueCounts& counts = tally.targets[target];
      Json& field =
          fields.add(plan.file.targets[target].field.name, counts_json({{"masked", counts.masked},
                                                                        {"null", counts.nulls},
                                                                        {"fallback", counts.fallbacks},
                                                                        {"unchanged", counts.unchanged}}));
      field.add("algorithm", Json::string(plan.rules[target].algorithm));
    }
  }
  return layouts;
}

}  // namespace

Outcome merge_outcomes(const Plan* plan, std::span<const Outcome> outcomes) {
  Outcome all;
  Tally& sum = all.tally;
  sum.layouts.resize(plan != nullptr ? plan->file.layouts.size() : 0);
  sum.targets.resize(plan != nullptr ? plan->file.targets.size() : 0);
  for (const Outcome& outcome : outcomes) {
    if (outcome.status > all.status) {
      all.status = outcome.status;
      all.error = outcome.error;
    }
    const Tally& tally = outcome.tally;
    add_to(sum.records, tally.records);
    for (size_t id = 0; id < tally.layouts.size(); ++id) add_to(sum.layouts[id], tally.layouts[id]);
    for (size_t id = 0; id < tally.targets.size(); ++id) sum.targets[id] += tally.targets[id];
    sum.totals_verified += tally.totals_verified;
    sum.totals_unverified += tally.totals_unverified;
    sum.bytes_written += tally.bytes_written;
    all.bytes_read += outcome.bytes_read;
    all.seconds += outcome.seconds;
  }
  return all;
}

Json report_json(const Plan* plan, std::span<const Outcome> outcomes, bool lists_files) {
  Outcome all = merge_outcomes(plan, outcomes);
  if (!lists_files) {
    all.task = outcomes.front().task;
    all.evidence = outcomes.front().evidence;
  }
  Json report = outcome_json(all, !all.task.input.empty());
  report.add("maskfile", Json::string(MASKFILE_VERSION));
  report.add("key_id", plan != nullptr && plan->has_key ? Json::string(plan->key_id) : Json());
  report.add("format_sha256", plan != nullptr ? Json::string(plan->format_sha256) : Json());
  report.add("layouts", plan != nullptr ? layouts_json(*plan, all.tally) : Json::object());
  if (lists_files) {
    Json& files = report.add("files", Json::array());
    for (const Outcome& outcome : outcomes) files.add(outcome_json(outcome, true));
  }
  return report;
}

void log_summary(const Plan& plan, const Outcome& outcome, std::string_view done) {
  const Tally& tally = outcome.tally;
  uint64_t fallbacks = 0;
  std::vector<std::string> unchanged_fields;
  for (size_t id = 0; id < plan.file.layouts.size(); ++id) {
    log_detail(
        concat(printable(plan.file.layouts[id].name), ": ", with_commas(tally.layouts[id].read()), " read"));
    for (const TargetId target : plan.file.layouts[id].targets) {
      if (!plan.rules[target].rule) continue;
      const ValueCounts& counts = tally.targets[target];
      fallbacks += counts.fallbacks;
      if (plan.mode == Mode::kMask && counts.unchanged != 0 &&
          counts.unchanged == counts.masked + counts.fallbacks)
        unchanged_fields.push_back(plan.file.targets[target].field.name);
      log_detail(concat("  ", printable(plan.file.targets[target].field.name), " (",
                        printable(plan.rules[target].label), "): ", with_commas(counts.masked), " masked, ",
                        with_commas(counts.nulls), " null, ", with_commas(counts.fallbacks),
                        " by on_invalid, ", with_commas(counts.unchanged), " unchanged"));
    }
  }
  log_detail(concat("one chunk at a time: reading ", with_decimals(tally.ordered.reading, 2),
                    " s, totals and counts ", with_decimals(tally.ordered.settling, 2), " s, writing ",
                    with_decimals(tally.ordered.writing, 2), " s"));
  log_info(summary_line(outcome, fallbacks, done) + warning_of_unchanged(unchanged_fields));
}

std::string summary_line(const Outcome& outcome, uint64_t fallbacks, std::string_view done) {
  const Tally& tally = outcome.tally;
  std::string line = concat(printable(input_name(outcome.task.input)), ": ",
                            counted(tally.records.written, "record ", "records "), done);
  if (tally.records.filtered != 0) line += concat(", ", with_commas(tally.records.filtered), " filtered");
  if (tally.records.rejected != 0) line += concat(", ", with_commas(tally.records.rejected), " rejected");
  if (fallbacks != 0) line += concat(", ", counted(fallbacks, "value", "values"), " by on_invalid");
  if (tally.totals_verified != 0)
    line += concat(", ", counted(tally.totals_verified, "total", "totals"), " verified");
  return concat(line, " (", as_size(static_cast<double>(outcome.bytes_read)), " in ",
                with_decimals(outcome.seconds, 2), " s)");
}

}  // namespace maskfile::app
