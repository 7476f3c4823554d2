#pragma once

#include <cstdint>

namespace maskfile {

// What a field holds, as far as that decides how it is masked.
enum class FieldKind : uint8_t {
  kUnknown,
  kPlain,  // a status, a category, the name of a thing
  kMeasure,
  kThingKey,
  kEventDate,
  kSex,
  kRegion,  // a state or province
  kLabel,   // a country, a colour, a genre
  kDescription,
  kNotes,
  kFirstName,
  kLastName,
  kFullName,
  kRole,  // such as "owner": a person's name or key
  kInitials,
  kPersonKey,
  kCompany,
  kBirthDate,  // or date of death
  kBirthYear,
  kBirthMonth,
  kBirthDay,
  kAge,
  kLifeDate,  // such as a day of admission or hiring
  kStreet,
  kHouseNumber,
  kCity,
  kCounty,
  kBirthPlace,
  kPostcode,
  kLatitude,
  kLongitude,
  kCoordinate,  // either, or both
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
  kUuid,
  kUser,
  kSecret,
  kPay,
  kAmount,
  kDocument,  // JSON, XML or a list
};

constexpr bool is_person(FieldKind kind) {
  return kind >= FieldKind::kFirstName && kind <= FieldKind::kRole;
}

// Harmless, though its values may be spelt like people's names: Virginia, Jordan, Brown, Rock.
constexpr bool may_look_like_names(FieldKind kind) {
  return kind >= FieldKind::kSex && kind <= FieldKind::kLabel;
}

constexpr bool is_town(FieldKind kind) {
  return kind >= FieldKind::kCity && kind <= FieldKind::kBirthPlace;
}

}  // namespace maskfile
