#include "init/values/known_words.h"

#include <string>
#include <unordered_map>

#include "algorithms/choosing/list_text.h"
#include "algorithms/lists/builtin_lists.h"
#include "locales/locale.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

std::unordered_map<std::string, Listings> read_listings() {
  std::unordered_map<std::string, Listings> all(1 << 16);
  const auto add = [&all](const auto& words, uint32_t Listings::*member, uint32_t bit) {
    for (const std::string_view word : words) all[plain_spelling(word)].*member |= bit;
  };
  uint32_t bit = 1;
  for (const auto& locale : builtin_locales()) {
    add(locale->list(LocaleList::kFemaleNames), &Listings::given_name, bit);
    add(locale->list(LocaleList::kMaleNames), &Listings::given_name, bit);
    add(locale->list(LocaleList::kSurnames), &Listings::surname, bit);
    for (const Place& place : locale->places()) {
      all[plain_spelling(place.city)].town |= bit;
      all[plain_spelling(place.region)].region |= bit;
    }
    bit <<= 1;
  }
  add(other_given_names(Sex::kFemale), &Listings::given_name, Listings::kElsewhere);
  add(other_given_names(Sex::kMale), &Listings::given_name, Listings::kElsewhere);
  add(algorithms::list_entries(algorithms::lists::first_names), &Listings::given_name, Listings::kElsewhere);
  add(algorithms::list_entries(algorithms::lists::cities), &Listings::town, Listings::kElsewhere);
  return all;
}

}  // namespace

Listings listings_of(std::string_view word) {
  static const std::unordered_map<std::string, Listings> all = read_listings();
  const auto found = all.find(std::string(word));
  Listings listings = found == all.end() ? Listings() : found->second;
  if (is_word_of(WordClass::kGivenName, word)) listings.given_name |= Listings::kElsewhere;
  if (is_word_of(WordClass::kSurname, word)) listings.surname |= Listings::kElsewhere;
  return listings;
}

}  // namespace maskfile::init
