#include "init/copybook/division_search.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.h"
#include "init/copybook/record_kinds.h"

namespace maskfile::init {
namespace {

struct DivisionTrial {
  RecordDivision division;
  copybook::Compiler compiler;
  size_t records = 0;
  size_t fitting = 0;
  bool is_exact = true;  // no bytes are left over
  double weight = 0;     // for each byte
  const copybook::Item* misfit = nullptr;

  bool holds() const { return records != 0 && 10 * fitting >= 7 * records; }
  auto rank() const {
    return std::tuple(holds(), holds() && is_exact, 100 * fitting / std::max<size_t>(records, 1) / 5, weight);
  }
};

DivisionTrial try_division(const copybook::Item& root, const RecordFile& file,
                           const RecordDivision& division) {
  constexpr size_t kMostRecords = 500;
  const bool is_lines = division.kind == RecordDivision::Kind::kLines;
  const FitJudge judge(file.page(), is_lines);
  DivisionTrial trial{division};
  size_t bytes = 1;
  const size_t left = file.read_start(division, [&](std::string_view record) {
    const int weight = judge.judge_best(root.children, record);
    const bool fits = weight != FitJudge::kMisfit &&
                      (!is_lines || division.length == 0 || record.size() == division.length);
    if (!fits && trial.misfit == nullptr) trial.misfit = judge.misfit();
    trial.fitting += fits ? 1 : 0;
    trial.weight += fits ? weight : 0;
    bytes += record.size();
    return ++trial.records < kMostRecords;
  });
  trial.is_exact = left == 0;
  trial.weight /= static_cast<double>(bytes);
  return trial;
}

}  // namespace

RecordDivision find_division(copybook::Item& root, const RecordFile& file, const std::string& name) {
  using Kind = RecordDivision::Kind;
  std::vector<DivisionTrial> trials;
  for (const copybook::Compiler& compiler : copybook::kCompilers) {
    place_items(root, compiler);
    std::set<size_t, std::greater<>> lengths;
    for (const copybook::Item& record : root.children) lengths.insert(record.size);
    // Where several fit equally well, the first wins.
    std::vector<RecordDivision> divisions;
    divisions.reserve(lengths.size() + 3);
    for (const size_t length : lengths) divisions.push_back({Kind::kOneLength, length});
    divisions.insert(divisions.end(), {{Kind::kDescriptors}, {Kind::kLines}, {Kind::kLines, root.size}});
    for (const RecordDivision& division : divisions)
      trials.emplace_back(try_division(root, file, division)).compiler = compiler;
  }
  const DivisionTrial& best = *std::ranges::max_element(trials, {}, &DivisionTrial::rank);
  place_items(root, best.holds() ? best.compiler : copybook::Compiler());
  if (best.holds()) return best.division;
  const copybook::Item* misfit = (best.fitting != 0 ? best : trials[0]).misfit;
  throw Error(
      Status::kData,
      concat(
          printable(name), ": its records do not fit the copybook, as records of ", root.size,
          " bytes, with RDWs or as lines",
          misfit != nullptr ? concat(": ", mention(*misfit), " does not") : "",
          "; check that the two belong together, --encoding, and that the file was transferred in binary"));
}

}  // namespace maskfile::init
