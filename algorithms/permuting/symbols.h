#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "api/masker.h"
#include "recognise/separator.h"

namespace maskfile::algorithms {

// The ASCII letters and digits of a value, without the punctuation between them.
struct Symbols {
  std::string_view value;
  char* data = nullptr;
  uint32_t size = 0;
  uint32_t index = 0;  // in the batch
  uint32_t note = 0;   // the algorithm's own
  bool all_digits = false;

  std::string_view text() const { return {data, size}; }
  std::span<char> part(size_t first, size_t count) const { return {data + first, count}; }
  std::span<char> all() const { return {data, size}; }
  // Is there no punctuation but spaces and hyphens?
  bool is_only_spaced() const {
    if (size == value.size()) return true;
    size_t known = size;
    for (size_t at = 0; at < value.size(); ++at) known += separator_size({&value[at], value.size() - at});
    return known == value.size();
  }
  bool is_spaced_number() const { return all_digits && is_only_spaced(); }
};

inline constexpr size_t kLongestPermuted = 256;  // characters

// Could this character outside ASCII be part of a name or a number?
bool might_spell(char32_t character);

// Gives each value that is not `done` its room in `results` and gathers its symbols there, to be changed in
// place. Rejects values that are too long or have a letter or digit outside ASCII. The rooms stay put until
// more room is taken.
std::span<Symbols> gather_symbols(const Batch& batch, std::span<const uint32_t> done, Results& results,
                                  std::vector<Symbols>& column);
// Moves the symbols back among the value's punctuation, which completes the result.
void spread_symbols(const Symbols& symbols);

}  // namespace maskfile::algorithms
