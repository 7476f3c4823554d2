#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace maskfile::init {

// What can be said of one value.
enum class Trait : uint8_t {
  // In the order of FindKind.
  kEmail,
  kCard,
  kSsn,
  kIban,
  kPhone,
  kIp,

  kRouting,
  kNhsNumber,
  kNpi,
  kLuhn,
  kUuid,
  kHoldsUuid,
  kDate,  // in any spelling
  kNumber,
  kDigits,   // and nothing else
  kInteger,  // with no padding
  kFraction,
  kCoordinate,
  kBoolean,
  kFirstName,
  kLastName,
  kFullName,
  kStreet,
  kWords,  // mostly letters
  kCapitalised,
  kLowerCase,
  kProse,
  kDocument,  // JSON or XML
  kWebAddress,
  kSignsOnly,
  kCount,
};

class Traits : public std::bitset<static_cast<size_t>(Trait::kCount)> {
 public:
  bool has(Trait trait) const { return test(static_cast<size_t>(trait)); }
  void put(Trait trait, bool holds = true) { set(static_cast<size_t>(trait), holds); }
  // A number, a date or an identifier, none of which names a column.
  bool is_typed() const;
  bool is_listed_name() const {
    return has(Trait::kFirstName) || has(Trait::kLastName) || has(Trait::kFullName);
  }

  uint64_t date_patterns = 0;  // a bit for each of known_date_patterns() that reads it
};

inline constexpr uint64_t kNeedsNoPattern = uint64_t{1} << 63;
const std::vector<std::string>& known_date_patterns();

Traits traits_of(std::string_view value);
// Such as NULL or \N.
bool is_null_spelling(std::string_view value);

}  // namespace maskfile::init
