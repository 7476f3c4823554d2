#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace maskfile {

enum class Sex : uint8_t { kUnknown, kFemale, kMale };

// docs/locales.md says what each holds.
enum class LocaleList : uint8_t {
  // A file each.
  kFemaleNames,
  kMaleNames,
  kSurnames,
  kStreetNames,
  // The keys of words.txt. Titles and street words have no full stop after them.
  kFemaleTitles,
  kMaleTitles,
  kTitles,  // of either sex
  kSuffixes,
  kParticles,
  kSeveralSurnames,
  kFemaleWords,
  kMaleWords,
  kPlainLetters,
  kDecimalMark,
  kMonths,  // here and in the next four, `/` parts the spellings of one entry: see spellings_of()
  kShortMonths,
  kWeekdays,
  kShortWeekdays,
  kFirstDayMark,
  kDateWords,
  kStreetForms,
  kHighestHouseNumber,
  kStreetWords,  // German and Dutch join them to the street's name
  kAddressForm,
  kPostcodeForm,
  kPostcodeLetters,
  kOtherRegionNames,
  kCount,
};

// A row of places.tsv.
struct Place {
  std::string_view postcode, city, county, county_code, region, region_code, latitude, longitude;
};

// The names, places and words of one country, from a folder of lists. Each file is read when it is first
// needed, and a mistake in it is then thrown as an Error; the built-in locales have none. Texts are UTF-8 and
// last as long as the locale. Safe to share between threads, but a call may take a lock.
class Locale {
 public:
  // Gives a file of the folder as valid UTF-8, or nothing if there is none.
  using ReadFile = std::function<std::optional<std::string>(std::string_view file)>;

  Locale(std::string name, ReadFile read_file);

  const std::string& name() const { return name_; }
  // Empty if the locale has none.
  std::span<const std::string_view> list(LocaleList which) const;
  // The same, but throws if it is empty.
  std::span<const std::string_view> needed_list(LocaleList which) const;
  // The first entry, or nothing.
  std::string_view word(LocaleList which) const;
  bool has_places() const;
  // Throws if there are none.
  std::span<const Place> places() const;
  // `.` or `,`; 0 if the locale does not say.
  char decimal_mark() const;
  // The same locale, but for a file whose numbers are never written its way.
  std::shared_ptr<const Locale> without_decimal_mark() const;

  // Throws an Error about one of the lists.
  [[noreturn]] void fail(LocaleList which, std::string_view problem) const;

 private:
  struct Files;

  std::string name_;
  std::shared_ptr<Files> files_;
  bool has_decimal_mark_ = true;
};

// In the order of their names.
std::span<const std::shared_ptr<const Locale>> builtin_locales();
// Null if there is none of that name.
std::shared_ptr<const Locale> find_builtin_locale(std::string_view name);

// Given names of many countries, in small ASCII letters, that nearly all sources have under this sex. They
// are recognised, and never chosen.
std::span<const std::string_view> other_given_names(Sex sex);

// `März/Maerz` as its two spellings. The first is the usual one.
std::vector<std::string_view> spellings_of(std::string_view entry);

}  // namespace maskfile
