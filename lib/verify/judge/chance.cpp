#include "verify/judge/chance.h"

#include <algorithm>
#include <cmath>

namespace maskfile::verify {

double chance_of_at_least(uint64_t count, double expected) {
  const auto events = static_cast<double>(count);
  if (events <= expected) return 1;
  if (expected <= 0) return 0;
  // The terms fall off from the first, so that the sum ends soon.
  double term = std::exp(events * std::log(expected) - expected - std::lgamma(events + 1));
  double sum = 0;
  for (uint64_t k = count + 1; term > sum * 1e-9; ++k) {
    sum += term;
    term *= expected / static_cast<double>(k);
  }
  return sum;
}

double limit_for_finds(const std::vector<double>& expected) {
  constexpr double kFalseAlarms = 0.004;
  constexpr double kStep = 0.8;
  double limit = kFalseAlarms;
  while (true) {
    double sum = 0;
    for (const double mean : expected) sum += std::min(mean, limit);
    if (sum <= kFalseAlarms) return limit;
    limit *= kStep;
  }
}

}  // namespace maskfile::verify
