#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/choosing/list_text.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

// A keyed choice from one list: `lookup`, and the algorithms that are `lookup` on a built-in list.
class ListLookup final : public Cloneable<ListLookup> {
 public:
  // With fewer entries, never giving the input back would tell too much about it.
  static constexpr size_t kFewestToAvoidInput = 20;

  // Copies the entries. Fails the rule if they leave no choice.
  ListLookup(Setup& setup, std::span<const std::string_view> entries);

  void mask(const Batch& batch, Results& results) override;
  bool may_repeat() const override;

 private:
  struct List;
  bool is_entry(std::string_view value, size_t index);

  std::shared_ptr<const List> list_;
  KeyedChoice choice_;
  Arena arena_;
};

// The `make` of an algorithm that chooses from one of builtin_lists.h.
template <const std::string_view& kList>
std::unique_ptr<Masker> make_builtin_lookup(Setup& setup) {
  return std::make_unique<ListLookup>(setup, list_entries(kList));
}

}  // namespace maskfile::algorithms
