// One verification across all the tables of a set, with its keys and references.
#include "set_verify.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "console.h"
#include "format_file.h"
#include "job_setup.h"
#include "set_commands.h"
#include "sets/rows/integrity.h"
#include "verification.h"

namespace maskfile::app {
namespace {

std::vector<verify::Table> tables_to_verify(const sets::DataSet& masking, const sets::DataSet& reading) {
  std::vector<verify::Table> tables;
  tables.reserve(masking.tables.size());
  for (sets::TableId id = 0; id < masking.tables.size(); ++id)
    tables.push_back({masking.tables[id].name, &masking.tables[id].plan, &reading.tables[id].plan});
  return tables;
}

std::string hash_of_file(const std::string& path, const Plan& plan) {
  HashedInput file(path, plan.encoding, true);
  std::string block(256 << 10, '\0');
  while (file.input().read(block.data(), block.size()) != 0) continue;
  return file.sha256();
}

std::string describe_breach(const sets::Breach& breach) {
  const std::string before = concat("; the original has ", with_commas(breach.before));
  if (breach.kind == sets::Breach::Kind::kDuplicates)
    return concat(breach.fields, ": ", with_commas(breach.after), " of its keys repeat another", before);
  return concat(breach.fields, ": orphans, since ", with_commas(breach.after),
                " of its values lead to no row of ", breach.parent, before);
}

class SetVerification {
 public:
  SetVerification(const Arguments& arguments, const SetsToCompare& sides, Evidence& evidence)
      : arguments_(arguments),
        sides_(sides),
        evidence_(evidence),
        reading_(load_set(arguments, setting_to_read_masked(arguments))),
        settings_(verify_settings(arguments, sides.original.limits)),
        verifier_(tables_to_verify(sides.original.set, reading_), settings_),
        original_(sides.original),
        masked_{reading_, sides.masked_path, sides.original.limits} {
    original_.limits.threads = masked_.limits.threads = settings_.affordable_threads();
    // Since the masked set exists, any bad records were left out of it. Results may be longer than their
    // originals.
    original_.limits.max_rejects = INT64_MAX;
    masked_.limits.max_rejects = 0;
    masked_.limits.max_record_size = std::min(8 * masked_.limits.max_record_size, Limits::kLargestSize);
  }

  void run() {
    pair_parts();
    read(original_, [this](size_t file, sets::TableId table, Job& job) {
      if (sides_.subset != nullptr) job.make_selector = sides_.subset->selector_for(table);
      verifier_.watch_original(file, job);
    });
    verifier_.end_originals();
    read(masked_,
         [this](size_t file, sets::TableId /*table*/, Job& job) { verifier_.watch_masked(file, job); });
    verify::Findings findings = verifier_.finish();

    const std::vector<sets::Breach> breaches = sets::find_breaches(original_, masked_);
    for (const sets::Breach& breach : breaches) log_error(describe_breach(breach));
    const auto keyed = std::ranges::find_if(original_.set.tables,
                                            [](const sets::Table& one) { return one.plan.is_keyed(); });
    conclude(std::move(findings), keyed != original_.set.tables.end() ? keyed->plan : original_.set.shared(),
             sides_.masked_name, arguments_, evidence_);
    if (breaches.empty()) return;
    throw Error(Status::kData,
                concat(printable(sides_.masked_name), " would not load: ", describe_breach(breaches.front()),
                       "; check that it is whole, and that no filter or reject took a row that is needed"));
  }

 private:
  static std::vector<sets::Part> masked_parts_of(const sets::SetInput& input) {
    std::vector<sets::Part> parts = sets::list_parts(input);
    std::erase_if(
        parts, [](const sets::Part& part) { return part.placement.fate != sets::Placement::Fate::kMasked; });
    return parts;
  }

  void pair_parts() {
    const std::vector<sets::Part> originals = masked_parts_of(original_);
    const std::vector<sets::Part> results = masked_parts_of(masked_);
    const bool is_dump = reading_.is_dump;
    const auto [first, second] =
        std::ranges::mismatch(originals, results, [&](const sets::Part& a, const sets::Part& b) {
          return a.placement.table == b.placement.table && (is_dump || a.path == b.path);
        });
    if (first != originals.end() || second != results.end()) {
      const bool is_missing =
          second == results.end() || (first != originals.end() && (is_dump || first->path < second->path));
      throw Error(Status::kData,
                  concat(printable(sides_.masked_name), is_missing ? " lacks " : " has the extra part ",
                         in_quotes((is_missing ? first : second)->path), "; check that it was made from ",
                         printable(original_.name()), ", with this format file"));
    }
    evidence_.inputs.clear();
    evidence_.outputs.clear();
    for (size_t at = 0; at < originals.size(); ++at) {
      const sets::Part& part = originals[at];
      const std::string name = is_dump ? sides_.masked_name : sets::path_in(sides_.masked_name, part.path);
      files_[{part.name, part.first_line}] = files_[{results[at].name, results[at].first_line}] =
          verifier_.add_file(part.placement.table, name);
      if (!arguments_.has("--report") || (is_dump && at != 0)) continue;
      const Plan& plan = reading_.tables[part.placement.table].plan;
      evidence_.inputs.push_back({part.name, hash_of_file(part.name, plan)});
      evidence_.outputs.push_back({name, hash_of_file(results[at].name, plan)});
    }
  }

  void read(const sets::SetInput& input,
            const std::function<void(size_t, sets::TableId, Job&)>& watch) const {
    const std::vector<bool> all(reading_.tables.size(), true);
    sets::read_parts(input, all, sets::Order::kSideBySide, [&](const sets::Part& part, Job job) {
      const auto file = files_.find({part.name, part.first_line});
      if (file == files_.end())
        throw Error(Status::kIo, concat(printable(input.path), " changed during the run; run again"));
      watch(file->second, part.placement.table, job);
      Tally tally;
      run_job(job, tally);
    });
  }

  const Arguments& arguments_;
  const SetsToCompare& sides_;
  Evidence& evidence_;
  const sets::DataSet reading_;
  const verify::Settings settings_;
  verify::Verifier verifier_;
  sets::SetInput original_;
  sets::SetInput masked_;
  std::map<std::pair<std::string, uint64_t>, size_t> files_;  // by a part's file and line, on either side
};

}  // namespace

void compare_sets(const Arguments& arguments, const SetsToCompare& sides, Evidence& evidence) {
  SetVerification(arguments, sides, evidence).run();
}

void verify_set(const Arguments& arguments, Evidence& evidence,
                const std::function<void(const Plan&)>& see_plan) {
  sets::DataSet set = load_set(arguments, setting_to_mask_again(arguments));
  for (sets::Table& table : set.tables) {
    leave_out_totals(table.plan);
    see_plan(table.plan);
  }
  if (arguments.has("--subset") && !set.shared().has_key)
    arguments.fail_usage("--subset needs the key that chose the rows; pass --key-file FILE");
  sets::SetInput original{set, arguments.operands[0], limits_for(arguments)};
  original.limits.max_rejects = INT64_MAX;
  const std::string& masked = arguments.operands[1];
  sets::require_rereadable(original, "verify");
  sets::require_rereadable({set, masked, {}}, "verify");
  const std::unique_ptr<sets::Subset> subset = find_subset(arguments, original);
  compare_sets(arguments, {original, subset.get(), masked, masked}, evidence);
}

}  // namespace maskfile::app
