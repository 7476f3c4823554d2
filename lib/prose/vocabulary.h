#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "locales/locale.h"

namespace maskfile::prose {

// What is known of a word. words/README.md says what each list is for.
using WordRoles = uint32_t;
inline constexpr WordRoles kEveryday = 1 << 0;
inline constexpr WordRoles kCommon = 1 << 1;  // one of the most frequent everyday words
inline constexpr WordRoles kNeverName = 1 << 2;
inline constexpr WordRoles kListedGivenName = 1 << 3;
inline constexpr WordRoles kListedSurname = 1 << 4;
inline constexpr WordRoles kForeignName = 1 << 5;
inline constexpr WordRoles kListedTown = 1 << 6;
inline constexpr WordRoles kTitle = 1 << 7;
inline constexpr WordRoles kParticle = 1 << 8;
inline constexpr WordRoles kBeforeName = 1 << 9;
inline constexpr WordRoles kBeforeSurname = 1 << 10;
inline constexpr WordRoles kInstitution = 1 << 11;
inline constexpr WordRoles kMonth = 1 << 12;
inline constexpr WordRoles kShortMonth = 1 << 13;
inline constexpr WordRoles kWeekday = 1 << 14;
inline constexpr WordRoles kInsideDate = 1 << 15;
inline constexpr WordRoles kStartsStreet = 1 << 16;
inline constexpr WordRoles kEndsStreet = 1 << 17;
inline constexpr WordRoles kAfterStreet = 1 << 18;
inline constexpr WordRoles kBeforeNumber = 1 << 19;
inline constexpr WordRoles kAfterAge = 1 << 20;
inline constexpr WordRoles kMeasure = 1 << 21;
inline constexpr WordRoles kStartsUrl = 1 << 22;
inline constexpr WordRoles kEndsDomain = 1 << 23;
inline constexpr WordRoles kBeforePlace = 1 << 24;
inline constexpr WordRoles kPronoun = 1 << 25;
inline constexpr WordRoles kBeforeAge = 1 << 26;
inline constexpr WordRoles kBeforeCode = 1 << 27;
inline constexpr WordRoles kArticle = 1 << 28;

// The words of one locale and its language, by the hash that a token carries. Safe to share between threads.
class Vocabulary {
 public:
  explicit Vocabulary(const Locale& locale);

  void prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[hash >> 47]); }
  WordRoles roles_of(uint64_t hash) const { return slots_[place_of(hash)].roles; }

  // Like `-tion`, which no name has.
  bool has_everyday_ending(std::string_view word) const { return ends_in_any(word, everyday_endings_); }
  // Like `-straße`.
  bool has_street_ending(std::string_view word) const { return ends_in_any(word, street_endings_); }
  // As in German, where a capital says nothing about a word, and nouns join to make new ones.
  bool capitalises_nouns() const { return capitalises_nouns_; }
  // As in English, where the words of headings and of titles of works have capitals.
  bool capitalises_headings() const { return capitalises_headings_; }
  // As in English, where the everyday words cover so much of a text that the rest are often names.
  bool has_few_word_forms() const { return has_few_word_forms_; }

 private:
  // Words are told apart by 49 bits of their hashes: 17 choose the slot, and it holds 32 more.
  static constexpr size_t kSlotCount = size_t{1} << 17;
  struct Slot {
    uint32_t check = 0;
    WordRoles roles = 0;  // none if the slot is free
  };

  size_t place_of(uint64_t hash) const {
    size_t place = hash >> 47;
    while (slots_[place].roles != 0 && slots_[place].check != static_cast<uint32_t>(hash))
      place = (place + 1) % kSlotCount;
    return place;
  }
  static bool ends_in_any(std::string_view word, const std::vector<std::string>& endings);

  void add(std::string_view word, WordRoles roles);
  void add_everyday_words(std::string_view text);
  void add_cues(std::string_view text);
  void add_lists_of(const Locale& locale);

  std::vector<Slot> slots_ = std::vector<Slot>(kSlotCount);
  size_t count_ = 0;
  std::vector<std::string> everyday_endings_;
  std::vector<std::string> street_endings_;
  bool capitalises_nouns_ = false;
  bool capitalises_headings_ = false;
  bool has_few_word_forms_ = false;
};

}  // namespace maskfile::prose
