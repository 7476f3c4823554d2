#include "engine/reject_policy.h"

#include <algorithm>

#include "base/text.h"

namespace maskfile {

const Problem* RejectPolicy::find_failure(Chunk& chunk, uint64_t rejected) const {
  std::vector<Problem>& problems = chunk.problems;
  for (Problem& problem : problems)
    problem.fatal = problem.fatal || is_indispensable(chunk.records[problem.record].layout);
  std::ranges::stable_sort(problems, {},
                           [](const Problem& problem) { return std::pair(problem.record, !problem.fatal); });
  const auto same_record = [](const Problem& a, const Problem& b) { return a.record == b.record; };
  problems.erase(std::unique(problems.begin(), problems.end(), same_record), problems.end());

  for (const Problem& problem : problems) {
    if (problem.fatal || ++rejected > job_.limits.max_rejects) return &problem;
  }
  return nullptr;
}

// A header or trailer, or a record that holds totals, without which nothing would verify its batch.
bool RejectPolicy::is_indispensable(LayoutId layout) const {
  if (layout == kNoLayout) return false;
  const FileSpec& file = job_.plan.file;
  const auto holds_total = [&](TargetId id) { return file.targets[id].action == Target::Action::kTotal; };
  return file.layouts[layout].section != Section::kBody ||
         (!job_.plan.totals.empty() && std::ranges::any_of(file.layouts[layout].targets, holds_total));
}

void RejectPolicy::warn_of_rejects(const Chunk& chunk, RecordId from, RecordId stop) {
  constexpr uint64_t kMostShown = 10;
  for (const Problem& problem : chunk.problems) {
    if (problem.record >= stop || warnings_ > kMostShown) return;
    if (problem.record < from) continue;
    if (warnings_++ < kMostShown) {
      messenger_.warn(concat("left out ", messenger_.describe(chunk, problem)));
    } else {
      messenger_.warn_of_input("further bad records are left out without a message");
    }
  }
}

void RejectPolicy::fail(const Chunk& chunk, const Problem& failure) const {
  std::string message = messenger_.describe(chunk, failure);
  if (!failure.fatal && job_.limits.max_rejects != 0)
    message += concat(" (one bad record more than --max-rejects ", job_.limits.max_rejects, ')');
  throw Error(Status::kData, message);
}

}  // namespace maskfile
