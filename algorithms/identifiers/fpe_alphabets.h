#pragma once

#include <memory>

#include "api/algorithm.h"

// `fpe` with an `alphabet` other than ASCII.
namespace maskfile::algorithms {

// How many letters and digits are left as they are.
struct KeptEnds {
  size_t first = 0;
  size_t last = 0;

  size_t both() const { return first + last; }
};

std::unique_ptr<Masker> make_hex_fpe(const Key& key, KeptEnds kept);
std::unique_ptr<Masker> make_unicode_fpe(const Key& key, KeptEnds kept);

}  // namespace maskfile::algorithms
