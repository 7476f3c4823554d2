#include "engine/tag_index.h"

#include <algorithm>
#include <bit>

namespace maskfile {

TagIndex::TagIndex(const Plan& plan, std::span<const Choice> choices) {
  constexpr size_t kFewestTagged = 4;
  constexpr size_t kMostChoices = 1000;  // the table may hold each of them for each tag
  if (choices.size() > kMostChoices) return;
  Slot first = filter::kNoSlot;
  // Only a position in a layout without columns is sure to be the same field in all the layouts.
  const auto is_tag = [&](Slot slot) {
    const SlotSpec& spec = plan.file.slots[slot];
    if (spec.field.kind != FieldRef::Kind::kPosition || !plan.file.layouts[spec.layout].columns.empty())
      return false;
    if (first == filter::kNoSlot) first = slot;
    return spec.field.position == plan.file.slots[first].field.position;
  };
  const auto is_short = [](const std::string& tag) { return tag.size() <= kLongestTag; };
  std::vector<std::optional<filter::FirstTest>> tests(choices.size());
  size_t tags = 0;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].when != kNoProgram) tests[i] = filter::first_test(*plan.programs[choices[i].when]);
    if (tests[i] && !(is_tag(tests[i]->slot) && std::ranges::all_of(tests[i]->texts, is_short)))
      tests[i].reset();
    tags += tests[i] ? tests[i]->texts.size() : 0;
  }
  if (tags < kFewestTagged || tags > kMostChoices) return;

  slot_ = first;
  entries_.resize(std::bit_ceil(4 * tags));
  last_place_ = entries_.size() - 1;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (!tests[i]) {
      untagged_.push_back(choices[i]);
      for (Entry& entry : entries_) entry.choices.push_back(choices[i]);
      continue;
    }
    for (const std::string& tag : tests[i]->texts) {
      Entry& entry = entries_[place_of(packed(tag))];
      entry.tag = packed(tag);
      entry.choices.push_back({tests[i]->is_all ? kNoProgram : choices[i].when, choices[i].layout});
    }
  }
}

}  // namespace maskfile
