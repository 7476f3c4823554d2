#include "prose/vocabulary.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "base/text.h"
#include "prose/tokens.h"
#include "prose/word_files.h"

namespace maskfile::prose {
namespace {

constexpr size_t kCommonWordCount = 3000;

constexpr auto kCueKeys = std::to_array<std::pair<std::string_view, WordRoles>>({
    {"everyday", kEveryday | kCommon},
    {"never_names", kNeverName | kEveryday | kCommon},
    {"titles", kTitle},
    {"particles", kParticle},
    {"before_names", kBeforeName},
    {"before_surnames", kBeforeName | kBeforeSurname},
    {"institutions", kInstitution},
    {"place_words", kInstitution},
    {"before_places", kBeforePlace},
    {"articles", kArticle},
    {"short_months", kShortMonth},
    {"inside_dates", kInsideDate},
    {"start_streets", kStartsStreet},
    {"end_streets", kEndsStreet},
    {"after_streets", kAfterStreet},
    {"before_numbers", kBeforeNumber},
    {"before_codes", kBeforeCode},
    {"pronouns", kPronoun},
    {"before_ages", kBeforeAge},
    {"after_ages", kAfterAge},
    {"measures", kMeasure},
    {"start_urls", kStartsUrl},
    {"end_domains", kEndsDomain},
});

constexpr auto kLocaleLists = std::to_array<std::pair<LocaleList, WordRoles>>({
    {LocaleList::kFemaleNames, kListedGivenName},
    {LocaleList::kMaleNames, kListedGivenName},
    {LocaleList::kSurnames, kListedSurname},
    {LocaleList::kFemaleTitles, kTitle},
    {LocaleList::kMaleTitles, kTitle},
    {LocaleList::kTitles, kTitle},
    {LocaleList::kParticles, kParticle},
    {LocaleList::kMonths, kMonth},
    {LocaleList::kShortMonths, kShortMonth},
    {LocaleList::kWeekdays, kWeekday},
});

template <class Use>
void for_each_part(std::string_view text, std::string_view separators, Use use) {
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(separators), text.size());
    if (end != 0) use(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

// `de` of `de_DE` and of `lists/de_AT`.
std::string_view language_of(std::string_view locale) {
  while (locale.ends_with('/')) locale.remove_suffix(1);
  locale.remove_prefix(locale.rfind('/') + 1);
  return locale.substr(0, locale.find_first_of("_-"));
}

}  // namespace

Vocabulary::Vocabulary(const Locale& locale) {
  const std::string_view language = language_of(locale.name());
  const std::string_view cues = embedded_text(word_files(), concat(language, "_cues.txt"));
  add_everyday_words(embedded_text(word_files(), concat(language, "_everyday.txt")));
  add_cues(embedded_text(word_files(), "any_cues.txt"));
  add_cues(cues);
  for (const Sex sex : {Sex::kFemale, Sex::kMale}) {
    for (const std::string_view name : other_given_names(sex)) add(name, kForeignName);
  }
  add_lists_of(locale);
  if (cues.empty()) {
    for (const std::string_view word : locale.list(LocaleList::kStreetWords))
      add(word, kStartsStreet | kEndsStreet);
  }
}

bool Vocabulary::ends_in_any(std::string_view word, const std::vector<std::string>& endings) {
  constexpr size_t kShortestStem = 3;
  return std::ranges::any_of(endings, [word](const std::string& ending) {
    return word.size() >= ending.size() + kShortestStem && to_lower(word.back()) == ending.back() &&
           equal_ignoring_case(word.substr(word.size() - ending.size()), ending);
  });
}

// A locale of the user's may have more names than there is room for. Those left out are unknown words, which
// are masked wherever they have a capital.
void Vocabulary::add(std::string_view word, WordRoles roles) {
  const uint64_t hash = hash_of_word(word);
  Slot& slot = slots_[place_of(hash)];
  if (slot.roles == 0 && ++count_ > kSlotCount / 4 * 3) return;
  slot = {static_cast<uint32_t>(hash), slot.roles | roles};
}

void Vocabulary::add_everyday_words(std::string_view text) {
  size_t rank = 0;
  for_each_part(text, "\n", [&](std::string_view line) {
    if (line[0] == '#') return;
    for_each_part(line, " ", [&](std::string_view word) {
      add(word, rank++ < kCommonWordCount ? kEveryday | kCommon : kEveryday);
    });
  });
}

void Vocabulary::add_cues(std::string_view text) {
  for_each_part(text, "\n", [this](std::string_view line) {
    const std::string_view key = line.substr(0, line.find(':'));
    const auto cue = std::ranges::find(kCueKeys, key, &std::pair<std::string_view, WordRoles>::first);
    for_each_part(line.substr(key.size() + 1), " ", [&](std::string_view word) {
      if (cue != kCueKeys.end()) {
        add(word, cue->second);
      } else if (key == "everyday_endings" || key == "street_endings") {
        (key == "street_endings" ? street_endings_ : everyday_endings_).emplace_back(word);
      } else if (key == "capitalises_nouns") {
        capitalises_nouns_ = true;
      } else if (key == "capitalises_headings") {
        capitalises_headings_ = true;
      } else if (key == "few_word_forms") {
        has_few_word_forms_ = true;
      } else {
        throw std::logic_error("a built-in list of cues has an unknown key");
      }
    });
  });
}

void Vocabulary::add_lists_of(const Locale& locale) {
  for (const auto& [list, list_roles] : kLocaleLists) {
    for (const std::string_view entry : locale.list(list)) {
      // Of `van der Berg`, the last word.
      for_each_part(entry.substr(entry.rfind(' ') + 1), "/",
                    [this, roles = list_roles](std::string_view word) { add(word, roles); });
    }
  }
  if (!locale.has_places()) return;
  for (const Place& place : locale.places()) {
    add(place.city, kListedTown);
    add(place.county, kListedTown);
    add(place.region, kListedTown);
  }
}

}  // namespace maskfile::prose
