#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/embedded_files.h"
#include "recognise/field_kind.h"

// The words of the files in vocabulary/, which are read at first use.
namespace maskfile {

// Their paths are such as `de.txt`.
EmbeddedFiles vocabulary_files();
// A bit for the file of a language such as `de`; 0 if there is none.
uint32_t language_bit(std::string_view language);

// The part that a word plays in a field's name.
enum class TermRole : uint8_t {
  kKind,   // says what the field holds: `email`
  kWhole,  // the same, unless another word names a part: `address` in `address_city`
  kBirth,  // a whole, of which a year, a place or a name may be the part
  kDeath,
  kGiven,   // `first`
  kFamily,  // `last`
  kName,
  kPlace,
  kAttribute,  // something about a thing, not the thing: `type` in `phone_type`
  kFlag,       // `has` in `has_phone`
  kMeasure,
  kDate,
  kYear,
  kMonth,
  kDay,
  kKey,
  kNumber,
  kDescription,
  kMember,  // a person whom an organisation knows by a number: `employee`
  kPerson,
  kThing,
  kOf,
  kFiller,
};

struct VocabularyTerm {
  TermRole role = TermRole::kKind;
  FieldKind kind = FieldKind::kUnknown;  // what a field of just this name holds
  bool is_weak = false;                  // it has other meanings too
  bool must_be_whole = false;
  bool is_head_first = false;  // as its language is
  uint32_t languages = 0;      // the language_bit() of each that has it
};

// What a word in a value may be.
enum class WordClass : uint8_t {
  kStreetType,
  kStreetEnding,  // `straat` in `Kerkstraat`
  kAddressSign,   // a character such as 区
  kSex,
  kBoolean,
  kTitle,
  kNoValue,  // `unknown`
  kOrganisation,
  kCountry,
  kSurname,  // of a language that has no built-in locale
  kGivenName,
  kValueName,   // in the name of a field that holds the value of some key
  kCommon,      // an everyday English word
  kEveryday,    // a word of any language that is usual in states, jobs and other categories
  kWordEnding,  // such as `keit`, which words have and names have not
};

// In lower case, and Latin letters without their accents. The two searches take words in this form.
std::string plain_spelling(std::string_view text);
const VocabularyTerm* find_term(std::string_view word);
bool is_word_of(WordClass word_class, std::string_view word);

}  // namespace maskfile
