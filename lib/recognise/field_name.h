#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "recognise/field_kind.h"

namespace maskfile {

// What a field's name says of what it holds.
struct NameClues {
  enum class Subject : uint8_t { kNone, kPerson, kMember, kThing };

  FieldKind kind = FieldKind::kUnknown;
  Subject subject = Subject::kNone;  // whose it is: `customer` in `customer_city`
  bool is_weak = false;              // the name could well mean something else
  bool is_just_name = false;  // `name`, `nom`, `nome`: given name, surname or both, as its neighbours show
  bool is_death = false;
  bool has_words = false;   // unlike `c7` or `field_3`
  bool is_legible = false;  // some word of it is in a vocabulary, or is everyday English
  // The words that tell it from others of its kind: `billing` in `billing_city`. Fields that share them
  // belong together.
  std::string owner;
  uint32_t languages = 0;  // the language_bit() of each language that knows all of its known words

  bool is_of_person() const { return subject == Subject::kPerson || subject == Subject::kMember; }
};

// In any spelling: first_name, firstName, "First Name", CUST-FRST-NM, Vorname.
NameClues clues_of_name(std::string_view name);
// The same for a JSON path, where a key such as `value` takes its meaning from the keys above it.
NameClues clues_of_path(std::string_view path);

inline FieldKind kind_of_name(std::string_view name) {
  return clues_of_name(name).kind;
}
inline FieldKind kind_of_path(std::string_view path) {
  return clues_of_path(path).kind;
}

// Is `word` one of the words of `list`, which single spaces separate?
bool is_among(std::string_view word, std::string_view list);

}  // namespace maskfile
