#include "locales/known_names.h"

#include "locales/plain_letters.h"

namespace maskfile {
namespace {

// A word that is listed under both sexes tells nothing.
Sex sex_in_flags(uint8_t flags) {
  const int sexes = flags & 3;
  return sexes == 3 ? Sex::kUnknown : static_cast<Sex>(sexes);
}

// `Jürgen` is also known as `Juergen`.
void add_locale_words(const Locale& locale, LocaleList list, uint8_t flags, WordTable& table) {
  const PlainLetters plain(locale);
  Arena arena;
  for (const std::string_view word : locale.list(list)) {
    arena.clear();
    table.add(bare_word(word, arena), flags);
    table.add(bare_word(plain.spell(word, arena), arena), flags);
  }
}

}  // namespace

KnownNames::KnownNames(const Locale& locale) {
  add_locale_words(locale, LocaleList::kFemaleNames, kOwnGiven | static_cast<uint8_t>(Sex::kFemale), words_);
  add_locale_words(locale, LocaleList::kMaleNames, kOwnGiven | static_cast<uint8_t>(Sex::kMale), words_);
  for (const Sex sex : {Sex::kFemale, Sex::kMale}) {
    for (const std::string_view name : other_given_names(sex)) {
      if (words_.flags_of(name) == 0) words_.add(name, static_cast<uint8_t>(sex));
    }
  }
  add_locale_words(locale, LocaleList::kSurnames, kSurname, words_);
}

Sex KnownNames::sex_of(std::string_view word) const {
  const Sex sex = sex_in_flags(words_.flags_of(word));
  const size_t hyphen = sex == Sex::kUnknown ? word.find('-') : word.npos;
  return hyphen == word.npos ? sex : sex_in_flags(words_.flags_of(word.substr(0, hyphen)));
}

SexWords::SexWords(const Locale& locale) {
  add_locale_words(locale, LocaleList::kFemaleWords, static_cast<uint8_t>(Sex::kFemale), words_);
  add_locale_words(locale, LocaleList::kMaleWords, static_cast<uint8_t>(Sex::kMale), words_);
  add_locale_words(locale, LocaleList::kFemaleTitles, static_cast<uint8_t>(Sex::kFemale), words_);
  add_locale_words(locale, LocaleList::kMaleTitles, static_cast<uint8_t>(Sex::kMale), words_);
}

Sex SexWords::sex_of(std::string_view word) const {
  if (word.ends_with('.')) word.remove_suffix(1);
  if (word == "f" || word == "female") return Sex::kFemale;
  if (word == "m" || word == "male") return Sex::kMale;
  return sex_in_flags(words_.flags_of(word));
}

}  // namespace maskfile
