#include "set_report.h"

#include <algorithm>

#include "base/text.h"
#include "console.h"

namespace maskfile::app {
namespace {

using Fate = sets::Placement::Fate;

Outcome outcome_of_part(const sets::PartOutcome& part, const sets::DataSet& set, const Task& whole) {
  Outcome outcome{set.is_dump ? whole : Task{part.part.name, sets::path_in(whole.output, part.part.path)}};
  outcome.tally = part.tally;
  outcome.bytes_read = part.bytes_read;
  outcome.seconds = part.seconds;
  if (!part.error) return outcome;
  outcome.status = part.error->status();
  outcome.error = part.error->what();
  outcome.tally.targets.clear();  // they would be no exact figures
  return outcome;
}

// By table.
std::vector<std::vector<Outcome>> sort_parts(const sets::DataSet& set, const Task& whole,
                                             std::span<const sets::PartOutcome> parts) {
  std::vector<std::vector<Outcome>> tables(set.tables.size());
  for (const sets::PartOutcome& part : parts) {
    if (part.has_run && part.part.placement.fate == Fate::kMasked)
      tables[part.part.placement.table].push_back(outcome_of_part(part, set, whole));
  }
  return tables;
}

// What is the same for all tables stands once, at the top.
void move_to_top(const Json& member, Json& report) {
  const auto known = std::ranges::find(report.items, member.key, &Json::key);
  if (known != report.items.end()) *known = member;
}

}  // namespace

Outcome outcome_of_set(const Task& task, const sets::SetRun* run, double seconds) {
  std::vector<Outcome> parts;
  for (size_t at = 0; run != nullptr && at < run->outcomes().size(); ++at) {
    Tally& tally = parts.emplace_back(Outcome{.tally = run->outcomes()[at].tally}).tally;
    tally.layouts.clear();
    tally.targets.clear();
  }
  Outcome whole = merge_outcomes(nullptr, parts);
  whole.task = task;
  whole.seconds = seconds;
  whole.bytes_read = run != nullptr ? run->bytes_read() : 0;
  whole.tally.bytes_written = run != nullptr ? run->bytes_written() : 0;
  return whole;
}

Json set_report(const sets::DataSet* set, const Outcome& whole, std::span<const sets::PartOutcome> parts) {
  Json report = report_json(nullptr, {&whole, 1}, false);
  if (set == nullptr) return report;
  const std::vector<std::vector<Outcome>> outcomes = sort_parts(*set, whole.task, parts);
  Json tables = Json::object();
  Json files = Json::array();
  for (sets::TableId id = 0; id < set->tables.size(); ++id) {
    Json& table = tables.add(set->tables[id].name, Json::object());
    Json own = report_json(&set->tables[id].plan, outcomes[id], true);
    for (Json& member : own.items) {
      if (member.key == "records" || member.key == "totals" || member.key == "layouts")
        table.add(member.key, member);
      if (member.key == "key_id" || member.key == "format_sha256") move_to_top(member, report);
      if (member.key != "files") continue;
      for (Json& file : member.items)
        files.add(std::move(file)).add("table", Json::string(set->tables[id].name));
    }
  }
  report.add("tables", std::move(tables));
  if (!set->is_dump) report.add("files", std::move(files));
  Json& copied = report.add("copied", Json::array());
  for (const sets::PartOutcome& part : parts) {
    if (part.part.placement.fate == Fate::kCopied) copied.add(Json::string(part.part.path));
  }
  return report;
}

void log_set_summary(const sets::DataSet& set, const Outcome& whole, std::span<const sets::PartOutcome> parts,
                     std::string_view done) {
  const std::vector<std::vector<Outcome>> outcomes = sort_parts(set, whole.task, parts);
  uint64_t fallbacks = 0;
  for (sets::TableId id = 0; id < set.tables.size(); ++id) {
    Outcome table = merge_outcomes(&set.tables[id].plan, outcomes[id]);
    table.task.input = concat("table ", set.tables[id].name);
    for (const ValueCounts& counts : table.tally.targets) fallbacks += counts.fallbacks;
    if (verbosity() == Verbosity::kVerbose) log_summary(set.tables[id].plan, table, done);
  }
  const size_t tables =
      std::ranges::count_if(outcomes, [](const std::vector<Outcome>& own) { return !own.empty(); });
  const size_t copied = std::ranges::count_if(
      parts, [](const sets::PartOutcome& part) { return part.part.placement.fate == Fate::kCopied; });
  log_info(summary_line(whole, fallbacks,
                        concat(done, " in ", tables, tables == 1 ? " table" : " tables",
                               copied != 0 ? concat(", ", copied,
                                                    set.is_dump   ? " more"
                                                    : copied == 1 ? " file"
                                                                  : " files",
                                                    " copied")
                                           : "")));
}

}  // namespace maskfile::app
