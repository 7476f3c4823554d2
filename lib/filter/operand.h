#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "filter/condition.h"
#include "values/date_reader.h"
#include "values/decimal.h"

namespace maskfile::filter {

// A value of any type but text is a Decimal: a date is its Day, and a boolean 0 or 1.
enum class Type : uint8_t { kText, kNumber, kDate, kBoolean };

// Every function takes one text, so an operand is a straight line: a field, some edits to its text, and a
// conversion. A constant has been down that line at load, and only its result is left.
struct Operand {
  struct Edit {
    bool lowers = false;  // otherwise it is a substr()
    size_t skip = 0;
    size_t length = SIZE_MAX;
  };
  // The first three are what a text undergoes when the other side has a type.
  enum class Conversion : uint8_t { kDecimal, kIsoDate, kBoolean, kNumberCall, kDateCall, kLengthCall };

  bool is_constant() const { return slot == kNoSlot; }
  bool is_bare_field() const { return !is_constant() && type == Type::kText && edits.empty(); }

  // The text after the edits; empty if null.
  std::string_view read_text(Fields& fields, Arena& arena) const {
    if (is_constant()) return text;
    const std::string_view field = fields.get(slot);
    return edits.empty() ? field : edit(field, arena);
  }
  // For any type but text. Nothing if it is null, or if it cannot be converted, which sets `failure`.
  std::optional<Decimal> read_value(Fields& fields, Arena& arena, Failure& failure) const {
    return is_constant() ? value : convert(read_text(fields, arena), failure);
  }

  std::string_view edit(std::string_view original, Arena& arena) const;
  std::optional<Decimal> convert(std::string_view edited, Failure& failure) const;
  // The one spelling of a value of this operand's type.
  std::string_view spell(const Decimal& converted, Arena& arena) const;

  Slot slot = kNoSlot;
  Type type = Type::kText;
  Conversion conversion = Conversion::kDecimal;
  std::vector<Edit> edits;
  DateReader dates;
  char decimal_mark = '.';

  // Of a constant: one or the other, by its type.
  std::string text;
  std::optional<Decimal> value;
};

}  // namespace maskfile::filter
