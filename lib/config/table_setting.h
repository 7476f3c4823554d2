#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/masker.h"
#include "crypto/key.h"
#include "json/value.h"

// What a format needs beyond its own keys when it is one table of a data set.
namespace maskfile {

// A field whose values a job's Selector is to see, such as a key.
struct WatchedField {
  enum class Fate : uint8_t { kKept, kMasked, kRemoved, kUnclear };

  std::string spelling;         // as in `mask`
  std::string where;            // its JSON path
  std::vector<size_t> layouts;  // that have it, counted among those of the body

  // The loader fills in the rest.
  Fate fate = Fate::kKept;
  Json rule;
  RuleTraits traits;
  std::vector<std::string> reads;  // the other fields on which its results depend
};

struct SoughtKey {
  enum class Origin : uint8_t {
    kGiven,
    kRandom,
    kPlaceholder
  };  // the last if none is wanted, or after a mistake

  MasterKey key;
  Origin origin = Origin::kPlaceholder;
};

struct TableSetting {
  // The first table seeks the key, or makes a random one, and the others take that.
  std::optional<SoughtKey>& key;
  std::span<WatchedField> watched;
  bool checks_unused_rules = true;
};

}  // namespace maskfile
