// The language of the columns' names casts up to two votes, and each column of names, towns or regions up to
// one or two, shared among the locales that list its values.
#include "init/choose/locale_guess.h"

#include <algorithm>
#include <bit>

#include "init/values/known_words.h"
#include "init/values/word_looks.h"
#include "locales/locale.h"
#include "recognise/vocabulary.h"

namespace maskfile::init {
namespace {

using enum FieldKind;

// A bit for each locale whose language is among `languages`.
uint32_t locales_speaking(uint32_t languages) {
  uint32_t locales = 0;
  for (size_t i = 0; i < builtin_locales().size(); ++i) {
    if ((language_bit(builtin_locales()[i]->name().substr(0, 2)) & languages) != 0) locales |= 1U << i;
  }
  return locales;
}

class Ballot {
 public:
  void cast(uint32_t locales, double weight) {
    locales &= ~Listings::kElsewhere;
    for (size_t i = 0; i < votes_.size(); ++i)
      votes_[i] += (locales >> i & 1) != 0 ? weight / std::popcount(locales) : 0;
  }

  void cast_for_values(const FieldDraft& field) {
    const std::vector<Profile::Example>& examples = field.profile().examples();
    const size_t count = std::min(examples.size(), kComparedRecords);
    const double weight = 1 / static_cast<double>(std::max<size_t>(count, 5));
    for (const Profile::Example& example : std::span(examples).first(count)) {
      if (field.kind == kCity) cast(listings_of(plain_spelling(example.text)).town, 3 * weight);
      if (field.kind == kRegion) cast(listings_of(plain_spelling(example.text)).region, 3 * weight);
      if (!is_person(field.kind)) continue;
      for (const std::string& word : plain_words(example.text)) {
        const Listings listed = listings_of(word);
        cast(field.kind == kFirstName  ? listed.given_name
             : field.kind == kLastName ? listed.surname
                                       : listed.given_name | listed.surname,
             weight);
      }
    }
  }

  void cast_for(std::string_view locale, double weight) {
    for (size_t i = 0; i < votes_.size(); ++i)
      votes_[i] += builtin_locales()[i]->name() == locale ? weight : 0;
  }

  // English names for columns are used everywhere, and American is the default, so it needs no majority.
  std::string winner(bool is_named_in_english) const {
    size_t best = 0;
    const auto score = [&](size_t i) {
      return votes_[i] + (is_named_in_english && builtin_locales()[i]->name() == "en_US" ? 0.3 : 0);
    };
    for (size_t i = 0; i < votes_.size(); ++i) best = score(i) > score(best) ? i : best;
    return score(best) >= 0.3 ? builtin_locales()[best]->name() : "";
  }

 private:
  std::vector<double> votes_ = std::vector<double>(builtin_locales().size());
};

}  // namespace

void guess_locale(const std::vector<FieldDraft>& fields, TableFacts& table) {
  const uint32_t in_english = language_bit("en") | language_bit("en_abbreviations");
  Ballot ballot;
  size_t english = 0;
  std::vector<uint32_t> foreign;
  for (const FieldDraft& field : fields) {
    const uint32_t languages = field.clues.languages;
    english += (languages & in_english) != 0;
    if (languages != 0 && (languages & in_english) == 0) foreign.push_back(languages);
    ballot.cast_for_values(field);
    if (table.day_order == DayOrder::kUnknown && field.profile().mostly(Look::kDate) &&
        field.profile().share(Look::kDigits) == 0)
      table.day_order = day_order_of(field.profile());
  }
  for (const uint32_t languages : foreign)
    ballot.cast(locales_speaking(languages), 3 / static_cast<double>(foreign.size() + english));
  // Americans do not put the day first.
  if (table.day_order == DayOrder::kDayFirst && ballot.winner(english >= foreign.size()) == "en_US")
    ballot.cast_for("en_GB", 1);
  if (table.locale.empty()) table.locale = ballot.winner(english >= foreign.size());
  if (table.day_order == DayOrder::kUnknown) {
    const bool is_american = table.locale == "en_US" || (table.locale.empty() && english >= foreign.size());
    table.day_order = is_american ? DayOrder::kMonthFirst : DayOrder::kDayFirst;
  }
}

}  // namespace maskfile::init
