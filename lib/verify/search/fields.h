#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "config/plan.h"
#include "recognise/field_kind.h"
#include "verify/findings.h"
#include "verify/search/identifier_scan.h"
#include "verify/search/items.h"
#include "verify/storage/hash_sample.h"

// The fields of the two files, and what is counted for each. Workers count alone and add up at the end; every
// sum comes out the same in any order.
namespace maskfile::verify {

struct SourceCounts {
  uint64_t values = 0;  // with those of filtered records
  uint64_t distinctive = 0;
  uint64_t short_values = 0;
  uint64_t written = 0;
  uint64_t unchanged = 0;
  // Unchanged in the masked file though masking again changed them, and the other way round.
  Sightings unexpected;
  HashSample unexpected_values;
  uint64_t changed_unexpectedly = 0;
  uint64_t chance_of_unchanged = 0;  // the sum over all values, in units of kCertain
  Sightings kept_invalid;
  uint64_t without_result = 0;
  Sightings unchanged_without_result;
  // Of values that changed: the originals, the results of masking again, and the masked file's.
  HashSample originals;
  HashSample expected_results;
  HashSample results;

  static constexpr int kCertainDigits = 13;
  static constexpr double kCertain = 1e13;

  void add(const SourceCounts& other);
};

// A field of the original that the format names.
struct Source {
  Source(size_t table_number, const Plan& plan, TargetId id);

  size_t table;
  TargetId target;
  LayoutId layout;
  std::string name;
  Fate fate = Fate::kMasked;
  FieldKind kind;
  RuleTraits traits;
  bool holds_names;
  bool holds_towns;
  bool holds_part_of_name;  // a first name or a surname, of however many words
  SourceCounts counts;
};

struct PlaceCounts {
  uint64_t values = 0;
  uint64_t masked_values = 0;                          // of those; even a place with no target may have some
  std::vector<std::pair<uint32_t, uint64_t>> numbers;  // how many were looked up, by NumberForm
  IdentifierCounts identifiers;

  void add_numbers(NumberForm form, uint64_t count);
  uint64_t numbers_of(NumberForm form) const;
  void add(const PlaceCounts& other);
};

// A field of the masked file.
struct Place {
  // For text that stands in no field.
  static constexpr std::string_view kWholeLine = "$0";
  static constexpr std::string_view kFurtherFields = "(further fields)";

  size_t table = 0;
  LayoutId layout = kNoLayout;
  TargetId target = kNoTarget;
  std::string label;                       // its name, unless that may be data
  std::pair<Location, size_t> first_seen;  // with the position in that record
  FieldKind kind = FieldKind::kUnknown;
  PlaceCounts counts;

  // Its values may be spelt like people's names, as job titles, products and towns are.
  bool lists_things() const;
  bool lists_regions() const { return may_look_like_names(kind) || kind == FieldKind::kCounty; }
};

// What a field's name says that it holds.
FieldKind kind_of_field(std::string_view name);
// Does a name that the user gave mean this field? Case and spaces around it do not count.
bool is_same_name(std::string_view given, std::string_view name);

}  // namespace maskfile::verify
