#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "algorithms/choosing/choice_list.h"
#include "algorithms/choosing/keyed_choice.h"
#include "algorithms/choosing/list_text.h"
#include "api/algorithm.h"

namespace maskfile::algorithms {

// A keyed choice from one list: `lookup`, and the algorithms that are `lookup` on a built-in list.
class ListLookup final : public Cloneable<ListLookup> {
 public:
  // As for ChoiceList.
  ListLookup(Setup& setup, std::span<const std::string_view> entries, const Locale* locale = nullptr);

  void mask(const Batch& batch, Results& results) override;
  bool may_repeat() const override { return list_->may_repeat(); }

 private:
  void mask_to_fit(const Batch& batch, std::span<const Block> digests, Results& results);

  std::shared_ptr<const ChoiceList> list_;
  size_t max_length_;
  bool must_fit_;  // a length, or the file's encoding
  KeyedChoice choice_;
  Arena arena_;
};

}  // namespace maskfile::algorithms
