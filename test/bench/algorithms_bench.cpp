// Prints the CPU time that each algorithm takes per value, on typical distinct values in batches of the size
// that a chunk gives. With arguments, only the algorithms that they name, in each of their pinned cases.
#include <algorithm>
#include <cstdio>
#include <ctime>

#include "support/samples.h"

namespace maskfile::test {
namespace {

constexpr size_t kBatchSize = 700;
// Enough that the processor cannot learn the values' branches by heart.
constexpr size_t kBatches = 30;
constexpr size_t kRounds = 9;

double cpu_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// The median of several rounds.
double nanoseconds_per_value(const Sample& sample) {
  RuleBench bench(sample.rule);
  const Batch all = bench.load(sample.values, sample.records);
  Results results;
  std::vector<double> rounds;
  while (rounds.size() < kRounds) {
    const double start = cpu_nanoseconds();
    for (size_t first = 0; first < all.size(); first += kBatchSize) {
      const size_t count = std::min(kBatchSize, all.size() - first);
      bench.compiled().rule.mask(
          {all.values.subspan(first, count), all.cells.subspan(first, count), all.context}, results);
    }
    rounds.push_back((cpu_nanoseconds() - start) / static_cast<double>(all.size()));
  }
  std::ranges::sort(rounds);
  return rounds[kRounds / 2];
}

void print_times(const Texts& wanted) {
  std::printf("%-14s %9s  %s\n", "algorithm", "ns/value", "on values such as");
  for (const Algorithm& algorithm : builtin_algorithms()) {
    const std::string name(algorithm.name);
    const Json* cases = pinned_cases(name);
    if (cases == nullptr || (!wanted.empty() && std::ranges::count(wanted, name) == 0)) continue;
    for (const Json& pinned : std::span(cases->items).first(wanted.empty() ? 1 : cases->items.size())) {
      Sample sample = make_sample(name, pinned, kBatches * kBatchSize);
      // A dictionary has only so many values.
      for (size_t i = 0; sample.values.size() < kBatches * kBatchSize; ++i) {
        sample.values.push_back(sample.values[i]);
        sample.records.push_back(sample.records[i]);
      }
      std::printf("%-14s %9.1f  %s%s%s\n", name.c_str(), nanoseconds_per_value(sample),
                  sample.values[0].c_str(), wanted.empty() ? "" : "  ",
                  wanted.empty() ? "" : sample.rule.c_str());
    }
  }
}

}  // namespace
}  // namespace maskfile::test

int main(int argc, char** argv) {
  maskfile::test::print_times({argv + 1, argv + argc});
}
