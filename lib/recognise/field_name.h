#pragma once

#include <cstdint>
#include <string_view>

namespace maskfile {

// What a field's name says that it holds.
enum class Meaning : uint8_t {
  kUnknown,
  kPlain,   // a key, a status, a quantity, the name of a thing
  kRegion,  // a state, a country, a colour: plain, though its values may be spelt like people's names
  kDescription,
  kNotes,
  kFirstName,
  kLastName,
  kFullName,
  kRole,  // such as "owner": a person's name or a key
  kCompany,
  kBirthDate,
  kStreet,
  kCity,
  kPostcode,
  kCoordinate,
  kSsn,
  kNhsNumber,
  kNpi,
  kIdentity,
  kEmail,
  kPhone,
  kCard,
  kIban,
  kRouting,
  kAccount,
  kIp,
  kUser,
  kSecret,
  kAmount,
};

// In any spelling: first_name, firstName, "First Name", FIRSTNAME, fname.
Meaning meaning_of_name(std::string_view name);
// The same for a JSON path, where a key such as `value` takes its meaning from the keys above it.
Meaning meaning_of_path(std::string_view path);
// Such as user_id, customerId or the path owner.id.
bool is_person_key(std::string_view name);

constexpr bool is_person(Meaning meaning) {
  return meaning >= Meaning::kFirstName && meaning <= Meaning::kRole;
}

// Is `word` one of the words of `list`, which single spaces separate?
bool is_among(std::string_view word, std::string_view list);
// Such as `street` or `rd`, in lower case.
bool is_street_type(std::string_view word);

}  // namespace maskfile
