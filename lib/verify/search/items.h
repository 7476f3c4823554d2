#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

// The small records that `verify` keeps by the million. They hold hashes, never values.
namespace maskfile::verify {

// A field of the original that has a rule or is dropped, and a field of the masked file. Both count across
// all tables.
using SourceId = uint32_t;
using PlaceId = uint32_t;
inline constexpr SourceId kNoSource = (1U << 22) - 1;
inline constexpr PlaceId kMostPlaces = 1U << 20;

// A file's number, and below it a line's.
using Location = uint64_t;
inline constexpr int kLineBits = 42;

// How often something was seen, and the first few places.
struct Sightings {
  static constexpr Location kNowhere = UINT64_MAX;

  uint64_t count = 0;
  std::array<Location, 3> first = {kNowhere, kNowhere, kNowhere};

  void add(Location location) {
    ++count;
    note(location);
  }
  void add(const Sightings& other) {
    count += other.count;
    for (const Location location : other.first) note(location);
  }

 private:
  void note(Location location) {
    if (location >= first.back() || std::ranges::count(first, location) != 0) return;
    first.back() = location;
    std::ranges::sort(first);
  }
};

// A value, or a part of one, that the masked file should not hold.
struct [[gnu::packed]] Original {
  enum Flag : uint32_t {
    kSought = 1,      // in its own record
    kEverywhere = 2,  // it tells enough to count in any record
    kSpaced = 4,      // it has a gap between letters
    kDate = 8,
    kInMaskedText = 16,  // a rule such as free_text lets it through in another field
    // The rest are for the whole value of a masked field.
    kMaskedValue = 32,
    kStays = 64,           // masking again left it as it is
    kKeptInvalid = 128,    // by "on_invalid": "keep", wholly or in part
    kHoldsOthers = 256,    // its result has an original of kInMaskedText
    kResultUnknown = 512,  // it is one of a very long array, whose results the engine does not keep apart
  };

  uint64_t hash = 0;
  SourceId source : 22 = 0;
  uint32_t flags : 10 = 0;
};

// An original in the summary of its record.
struct OwnOriginal {
  Original original;
  uint32_t position = 0;  // of a masked value, among the values that the masked record has
};

// What the masked file must show of one record of the original. Its originals follow it.
struct RecordSummary {
  uint32_t kept_hash = 0;
  uint32_t results_hash = 0;
  uint32_t values = 0;
  uint32_t originals : 31 = 0;
  uint32_t may_be_missing : 1 = 0;  // masking again rejected it, but another key need not
};
static_assert(sizeof(OwnOriginal) == sizeof(RecordSummary));

// What sort of phrase matched. Each sort is judged apart, since chance plays another part in each.
enum class Sort : uint8_t {
  kEverydayWords,  // used as such: `will call`
  kLoneWord,
  kWords,
  kTitledName,  // `Mr Baker`
  kCode,        // letters and digits
  kNumber,
};

// A number's length, and how it is written. 0 for what is no number.
struct NumberForm {
  static constexpr uint32_t kLongest = 31;
  // Spellings: one group or a part of a longer number; then those of short numbers; then those of
  // identifiers.
  static constexpr uint32_t kBare = 0;
  static constexpr uint32_t kFirstOfIdentifiers = 64;

  uint32_t bits = 0;

  static NumberForm of(uint32_t digits, uint32_t spelling) {
    return {std::min(digits, kLongest) | spelling << 5};
  }
  uint32_t digits() const { return bits & kLongest; }
  bool is_bare() const { return bits >> 5 == kBare; }
  bool is_spelt_like_identifier() const { return bits >> 5 >= kFirstOfIdentifiers; }
};

// Stands in the place of a NumberForm for everyday words that have no capital.
inline constexpr uint32_t kSmallLetters = 1;

// A phrase of the masked file that may be an original, or the neighbour of one.
struct Candidate {
  enum Flag : uint32_t { kSpaced = 1, kEndsInDigits = 2, kOwnRecordOnly = 4 };

  uint64_t hash = 0;
  Location location = 0;
  PlaceId place : 20 = 0;
  uint32_t form : 12 = 0;
  SourceId own_source : 22 = kNoSource;  // if it is an original of the same record
  uint32_t sort : 3 = 0;
  uint32_t flags : 7 = 0;
};

}  // namespace maskfile::verify
