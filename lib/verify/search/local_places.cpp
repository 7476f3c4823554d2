#include "verify/search/local_places.h"

namespace maskfile::verify {

void LocalPlaces::start_chunk() {
  constexpr size_t kMostHeld = 5'000;
  if (entries_.size() > std::max(kMostHeld, 2 * last_.size())) hand_in();
}

uint32_t LocalPlaces::look_up(LayoutId layout, const ListedField& field, size_t position, Location location) {
  key_.assign(reinterpret_cast<const char*>(&layout), sizeof layout);
  key_.append(reinterpret_cast<const char*>(&field.target), sizeof field.target);
  key_.append(field.label);
  const auto [found, is_new] = numbers_.try_emplace(key_, entries_.size());
  if (is_new) {
    Entry& entry = entries_.emplace_back();
    entry.place = {.table = table_,
                   .layout = layout,
                   .target = field.target,
                   .label = std::string(field.label),
                   .first_seen = {location, position},
                   .kind = kind_of_field(field.label)};
    for (uint32_t i = 0; i < state_.quasi.size(); ++i) {
      if (is_same_name(state_.quasi[i], field.name) || state_.quasi[i] == field.label) entry.quasi = i;
    }
    if (entry.quasi != kNotQuasi) state_.quasi_was_seen[entry.quasi] = true;
  }
  if (last_.size() <= position) last_.resize(position + 1, UINT32_MAX);
  return last_[position] = found->second;
}

void LocalPlaces::register_new() {
  for (; registered_ < entries_.size(); ++registered_)
    entries_[registered_].id = state_.place_for(entries_[registered_].place);
}

void LocalPlaces::hand_in() {
  const std::lock_guard lock(state_.mutex);
  for (size_t i = 0; i < registered_; ++i) state_.places[entries_[i].id].counts.add(entries_[i].place.counts);
  entries_.clear();
  numbers_.clear();
  registered_ = 0;
}

}  // namespace maskfile::verify
