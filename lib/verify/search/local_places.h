#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "api/format.h"
#include "verify/search/search_state.h"

namespace maskfile::verify {

// One worker's copies of the places that it has met, in which it counts without a lock.
class LocalPlaces {
 public:
  static constexpr uint32_t kNotQuasi = UINT32_MAX;

  struct Entry {
    Place place;
    PlaceId id = 0;
    uint32_t quasi = kNotQuasi;  // which of the quasi-identifiers it is
  };

  LocalPlaces(SearchState& state, size_t table) : state_(state), table_(table) {}
  LocalPlaces(const LocalPlaces&) = delete;
  ~LocalPlaces() { hand_in(); }

  // Earlier numbers are void after this.
  void start_chunk();
  // `position` is the field's in its record. Most records have the fields of the one before.
  uint32_t number_of(LayoutId layout, const ListedField& field, size_t position, Location location) {
    if (position < last_.size() && last_[position] < entries_.size()) {
      const Place& place = entries_[last_[position]].place;
      if (place.layout == layout && place.target == field.target && place.label == field.label)
        return last_[position];
    }
    return look_up(layout, field, position, location);
  }
  // Gives the new ones their ids. Called in the order of the chunks, so that every run agrees on them.
  void register_new();

  Entry& operator[](uint32_t number) { return entries_[number]; }

 private:
  uint32_t look_up(LayoutId layout, const ListedField& field, size_t position, Location location);
  void hand_in();

  SearchState& state_;
  size_t table_;
  std::vector<Entry> entries_;
  size_t registered_ = 0;
  std::unordered_map<std::string, uint32_t> numbers_;
  std::vector<uint32_t> last_;  // by position
  std::string key_;
};

}  // namespace maskfile::verify
