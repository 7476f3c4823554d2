#pragma once

#include <string_view>
#include <vector>

#include "algorithms/choosing/draws.h"
#include "algorithms/choosing/keyed_choice.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

// A keyed choice of two words, such as `Maple Avenue`, from two built-in lists. Like `lookup`, it follows the
// input's case style and is never the input itself.
class PhraseLookup : public Masker {
 public:
  void mask(const Batch& batch, Results& results) final;

 protected:
  PhraseLookup(const Setup& setup, std::string_view first_list, std::string_view second_list);

  // What stands before and after the two words.
  virtual void append_prefix(std::string_view /*value*/, Draws /*draws*/, Buffer& /*out*/) const {}
  virtual void append_suffix(Draws /*draws*/, Buffer& /*out*/) const {}

 private:
  std::string_view spell(std::string_view value, const Block& digest, size_t attempt, size_t skipped);

  KeyedChoice choice_;
  size_t max_length_;
  std::vector<std::string_view> first_words_;
  std::vector<std::string_view> second_words_;
  Buffer phrase_;
  Arena arena_;
};

}  // namespace maskfile::algorithms
