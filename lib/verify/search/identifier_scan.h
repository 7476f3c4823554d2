#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "recognise/field_kind.h"
#include "recognise/finders.h"
#include "verify/search/items.h"
#include "verify/search/national_id_counts.h"
#include "verify/storage/hash_sample.h"
#include "verify/text/split_text.h"

namespace maskfile::verify {

// What the recognisers saw in one kept field.
struct IdentifierCounts {
  static constexpr size_t kKinds = 6;

  std::array<Sightings, kKinds> certain;  // by FindKind
  // One number in ten passes for a card, and a version number for an IP address, so these are weighed.
  uint64_t numbers_like_cards = 0;
  bool has_card_in_prose = false;
  Sightings bare_cards;
  HashSample different_bare_cards;
  Sightings small_addresses;
  NationalIdCounts national_ids;

  void add(const IdentifierCounts& other);
  // Those of a kind that chance does not explain.
  Sightings convincing(FindKind kind) const;
};

// Such as "email addresses".
std::string_view plural_of(FindKind kind);

// Looks for identifiers in kept text, whether or not they are originals.
class IdentifierScan {
 public:
  // `field` is what the field's name says that it holds.
  void scan(const SplitText& text, FieldKind field, Location location, IdentifierCounts& counts);

 private:
  // Where a find counts; null if it does not.
  Sightings* sightings_for(const Find& find, const SplitText& text, FieldKind field,
                           IdentifierCounts& counts);

  std::vector<Find> finds_;
  std::string digits_;
};

}  // namespace maskfile::verify
