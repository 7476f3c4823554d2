#pragma once

#include <cstdint>
#include <vector>

namespace maskfile::verify {

// How likely `count` or more events are where `expected` come on average, by Poisson's law.
double chance_of_at_least(uint64_t count, double expected);

// A count is a find if its chance is this or less. All of a run's tests together then fail a clean file about
// once in 250 runs at most, however many there are. `expected` has each test's mean; a test that expects next
// to nothing takes next to nothing of that allowance.
double limit_for_finds(const std::vector<double>& expected);

}  // namespace maskfile::verify
