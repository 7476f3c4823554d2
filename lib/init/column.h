#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "json/value.h"
#include "recognise/field_kind.h"

namespace maskfile::init {

// What a schema or a copybook says of a column. A proposed rule gives results that fit it.
struct ColumnHints {
  enum class Type : uint8_t { kUnknown, kText, kInteger, kDecimal, kDate, kBoolean, kEnum, kUuid, kJson };

  Type type = Type::kUnknown;
  size_t max_length = 0;  // in characters; 0 if there is no limit
  // Of a number, in plain digits such as `-32768` or `999.99`; empty if there is no limit.
  std::string min;
  std::string max;
  bool is_unique = false;
  bool is_key = false;        // the table's primary key, or a part of it
  bool is_reference = false;  // a foreign key
};

struct Column {
  std::string name;
  ColumnHints hints;
};

// What a draft does with one field.
struct FieldChoice {
  std::string name;  // as the format file spells it
  FieldKind kind = FieldKind::kUnknown;
  std::optional<Json> rule;  // as it stands in `mask`; none if the field is kept
  std::string algorithm;     // of the rule
  std::string reason;        // never holds a value
  bool is_unsure = false;
  std::string layout;  // if several have fields of the same made-up names
};

}  // namespace maskfile::init
