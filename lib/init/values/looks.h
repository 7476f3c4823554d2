#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

#include "values/null_spelling.h"

namespace maskfile::init {

// What one value looks like. It may have several looks.
enum class Look : uint8_t {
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
  kUuid,
  kHoldsUuid,
  kDialable,  // 7 to 15 digits, with only the punctuation of phone numbers
  kPostcode,  // of a shape that little else has
  kHex,
  kLongCode,   // one word with five digits or more, or long and of mixed letters and digits
  kDate,       // in any spelling
  kTimeOfDay,  // alone, or after a date and not midnight
  kNumber,
  kDigits,   // and nothing else
  kInteger,  // with no padding
  kFraction,
  kCoordinate,
  kCoordinatePair,
  kBoolean,
  kSex,
  // On a list, and no everyday word.
  kFirstName,
  kLastName,
  kFullName,
  kBothNames,     // a given name and a surname
  kHoldsName,     // the two side by side, anywhere in it
  kWordlikeName,  // such as Rose or Green
  kNameShaped,    // up to five words, none with a digit, and not in lower case
  kOneWord,
  kTown,
  kRegion,
  kCountry,
  kOrganisation,
  kStreet,
  kStreetName,     // with no number
  kWholeAddress,   // with its town or postcode
  kWords,          // mostly letters
  kEverydayWords,  // and no others
  kHasEverydayWord,
  kHasTerm,  // an everyday word that is nobody's name
  kCapitalised,
  kLowerCase,
  kNotAscii,
  kOtherScript,  // its first letter is not Latin
  kProse,
  kJson,
  kMarkup,
  kWebAddress,
  kSignsOnly,
  kCount,
};

class Looks : public std::bitset<static_cast<size_t>(Look::kCount)> {
 public:
  bool has(Look look) const { return test(static_cast<size_t>(look)); }
  void put(Look look, bool holds = true) { set(static_cast<size_t>(look), holds); }
  // A number, a date or an identifier, none of which names a column.
  bool is_typed() const;
  bool is_listed_name() const {
    return has(Look::kFirstName) || has(Look::kLastName) || has(Look::kFullName) || has(Look::kWordlikeName);
  }
};

// `value` is valid UTF-8.
Looks looks_of(std::string_view value);
// Does an email address, a card number or the like stand in it, beyond reasonable doubt?
bool holds_sure_identifier(std::string_view value);

}  // namespace maskfile::init
