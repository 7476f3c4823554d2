#include "evidence.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "base/text.h"
#include "io/files.h"

namespace maskfile::app {
namespace {

using verify::FieldAccount;
using verify::Finding;

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json::string(text);
}

Json lines_json(const std::vector<verify::Line>& lines) {
  Json json = Json::array();
  for (const verify::Line& line : lines) json.add(Json::count(line.number));
  return json;
}

void add_owner(const verify::FieldName& name, std::string_view prefix, Json& json) {
  if (!name.table.empty()) json.add(concat(prefix, "table"), Json::string(name.table));
  if (!name.layout.empty()) json.add(concat(prefix, "layout"), Json::string(name.layout));
}

Json finds_json(const std::vector<Finding>& finds, bool may_be_accepted) {
  static constexpr std::array<std::string_view, 6> kKinds = {"same_record", "other_record", "unchanged",
                                                             "reordered",   "kept_invalid", "identifiers"};
  Json all = Json::array();
  for (const Finding& find : finds) {
    Json& json = all.add(Json::object());
    json.add("field", Json::string(find.field.field));
    json.add("from", text_or_null(find.from.field));
    json.add("count", Json::count(find.count));
    if (may_be_accepted) json.add("accepted", Json::boolean(find.is_accepted));
    if (!find.reason.empty()) json.add("description", Json::string(find.reason));
    json.add("kind", Json::string(kKinds[static_cast<size_t>(find.kind)]));
    if (!find.identifiers.empty()) json.add("identifiers", Json::string(find.identifiers));
    add_owner(find.field, "", json);
    add_owner(find.from, "from_", json);
    json.add("lines", lines_json(find.lines));
  }
  return all;
}

Json mismatches_json(const std::vector<verify::Mismatch>& mismatches) {
  Json all = Json::array();
  for (const verify::Mismatch& mismatch : mismatches) {
    Json& json = all.add(Json::object());
    json.add("file", Json::string(mismatch.file));
    json.add("expected_records", Json::count(mismatch.expected_records));
    json.add("found_records", Json::count(mismatch.found_records));
    json.add("unpaired", Json::count(mismatch.unpaired));
    json.add("lines", lines_json(mismatch.lines));
  }
  return all;
}

Json risk_json(const verify::Risk& risk) {
  Json json = Json::object();
  Json& fields = json.add("fields", Json::array());
  for (const std::string& field : risk.fields) fields.add(Json::string(field));
  json.add("smallest_group", Json::count(risk.smallest_group()));
  json.add("unique_records", Json::count(risk.unique_records()));
  Json& groups = json.add("groups_by_size", Json::object());
  for (const auto& [size, count] : risk.groups_by_size) groups.add(std::to_string(size), Json::count(count));
  return json;
}

// The hash of a lone file, or an object of them by path.
Json hashes_json(const std::vector<Evidence::File>& files) {
  if (files.size() <= 1) return files.empty() ? Json() : text_or_null(files[0].sha256);
  Json json = Json::object();
  for (const Evidence::File& file : files) json.add(file.path, text_or_null(file.sha256));
  return json;
}

// The accounts come table by table and layout by layout, so an owner is the last member or a new one.
Json& last_or_new(Json& object, std::string_view name) {
  return !object.items.empty() && object.items.back().key == name ? object.items.back()
                                                                  : object.add(name, Json::object());
}

void add_accounts(const std::vector<FieldAccount>& accounts, Json& report) {
  const bool has_tables = !accounts.empty() && !accounts[0].name.table.empty();
  Json& top = report.add(has_tables ? "tables" : "layouts", Json::object());
  for (const FieldAccount& account : accounts) {
    if (account.layout.empty()) continue;
    Json& layout = last_or_new(
        has_tables ? last_or_new(last_or_new(top, account.name.table), "layouts") : top, account.layout);
    if (layout.items.empty()) {
      layout.add("fields", Json::object());
      for (const std::string_view list : {"kept", "dropped", "totals"}) layout.add(list, Json::array());
    }
    if (account.algorithm.empty()) {
      const size_t list = account.fate == verify::Fate::kKept      ? 1
                          : account.fate == verify::Fate::kDropped ? 2
                                                                   : 3;
      layout.items[list].add(Json::string(account.name.field));
      continue;
    }
    Json& field = layout.items[0].add(account.name.field, Json::object());
    field.add("algorithm", Json::string(account.algorithm));
    field.add("values", Json::count(account.values));
    field.add("unchanged", Json::count(account.unchanged));
  }
}

}  // namespace

void add_source_hashes(const Arguments& arguments, const Plan& plan, SourceHashes& hashes) {
  std::vector<std::string> paths = plan.sources;
  for (const std::string& plugin : arguments.texts("--plugin")) paths.push_back(plugin);
  for (std::string& path : paths) {
    const bool is_key = std::ranges::count(plan.key_files, path) != 0;
    const bool is_format = path == plan.sources.front();
    if (path.starts_with("./")) path.erase(0, 2);
    if (is_key || std::ranges::count(hashes, path, &SourceHashes::value_type::first) != 0) continue;
    struct stat facts = {};
    const bool is_file = stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode);
    if (is_format) {
      hashes.emplace_back(path, plan.format_sha256);
    } else {
      hashes.emplace_back(path, is_file ? sha256_hex(read_small_file(path, "file", facts.st_size + 1)) : "");
    }
  }
}

Json sources_json(const SourceHashes& hashes) {
  Json json = Json::object();
  for (const auto& [path, hash] : hashes) json.add(path, text_or_null(hash));
  return json;
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts = {};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts))};
}

void add_findings(const Evidence& evidence, Json& report) {
  const verify::Findings& findings = evidence.findings;
  report.add("finds", finds_json(findings.finds, true));
  report.add("by_chance", finds_json(findings.by_chance, false));
  report.add("mismatches", mismatches_json(findings.mismatches));
  Json& hashes = report.add("sha256", Json::object());
  hashes.add("input", hashes_json(evidence.inputs));
  hashes.add("output", hashes_json(evidence.outputs));
  if (findings.risk) report.add("risk", risk_json(*findings.risk));
}

std::string json_report(const Evidence& evidence) {
  Json report = Json::object();
  report.add("status", Json::string(evidence.status == Status::kOk ? "ok" : "failed"));
  report.add("exit_status", Json::count(static_cast<size_t>(evidence.status)));
  if (evidence.status != Status::kOk) report.add("error", Json::string(evidence.error));
  if (evidence.inputs.size() == 1) {
    report.add("input", Json::string(evidence.inputs[0].path));
    report.add("output", Json::string(evidence.outputs[0].path));
  }
  report.add("records", Json::object()).add("verified", Json::count(evidence.findings.records));
  add_findings(evidence, report);
  report.add("maskfile", Json::string(MASKFILE_VERSION));
  report.add("time", Json::string(evidence.time));
  report.add("key_id", text_or_null(evidence.key_id));
  report.add("key_confirmed", Json::boolean(evidence.key == Evidence::Key::kConfirmed));
  report.add("sources", sources_json(evidence.sources));
  add_accounts(evidence.findings.fields, report);
  return to_text(report);
}

bool names_a_page(std::string_view path) {
  constexpr std::string_view kEnding = ".html";
  return path.size() >= kEnding.size() &&
         equal_ignoring_case(path.substr(path.size() - kEnding.size()), kEnding);
}

}  // namespace maskfile::app
