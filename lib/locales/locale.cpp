#include "locales/locale.h"

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>

#include "base/error.h"
#include "base/text.h"
#include "locales/builtin_files.h"

namespace maskfile {
namespace {

using LocaleEntries = std::vector<std::string_view>;

constexpr size_t kFirstWordsKey = static_cast<size_t>(LocaleList::kFemaleTitles);
// In the order of LocaleList.
constexpr std::array<std::string_view, static_cast<size_t>(LocaleList::kCount)> kLocaleListNames = {
    "female_names.txt",
    "male_names.txt",
    "surnames.txt",
    "street_names.txt",
    "female_titles",
    "male_titles",
    "titles",
    "suffixes",
    "particles",
    "several_surnames",
    "female_words",
    "male_words",
    "plain_letters",
    "decimal_mark",
    "months",
    "short_months",
    "weekdays",
    "short_weekdays",
    "first_day_mark",
    "date_words",
    "street_forms",
    "highest_house_number",
    "street_words",
    "address_form",
    "postcode_form",
    "postcode_letters",
    "other_region_names"};
constexpr std::string_view kPlacesHead =
    "postcode\tcity\tcounty\tcounty_code\tregion\tregion_code\tlatitude\tlongitude";

// Calls `take` with each piece between separators, less the spaces around it.
template <class Take>
void for_each_piece(std::string_view text, char separator, Take take) {
  for (size_t at = 0; at <= text.size();) {
    const size_t end = std::min(text.find(separator, at), text.size());
    std::string_view piece = text.substr(at, end - at);
    if (piece.ends_with('\r')) piece.remove_suffix(1);
    take(trim_spaces(piece));
    at = end + 1;
  }
}

void add_pieces(std::string_view text, char separator, LocaleEntries& entries) {
  for_each_piece(text, separator, [&](std::string_view piece) {
    if (!piece.empty()) entries.push_back(piece);
  });
}

[[noreturn]] void fail_in_locale(std::string_view locale, std::string_view place, std::string_view problem) {
  throw Error(Status::kUsage, concat("in the locale ", in_quotes(locale), ", ", place, ' ', problem));
}

}  // namespace

struct Locale::Files {
  std::string_view read(std::string_view file) { return texts.emplace_back(read_file(file).value_or("")); }
  void read_words(std::string_view locale);
  void read_places(std::string_view locale);

  ReadFile read_file;
  std::mutex mutex;
  std::deque<std::string> texts;
  std::array<std::optional<LocaleEntries>, kLocaleListNames.size()> lists;
  std::vector<Place> places;
};

void Locale::Files::read_words(std::string_view locale) {
  const auto keys = std::span(kLocaleListNames).subspan(kFirstWordsKey);
  std::vector<LocaleEntries> found(keys.size());
  size_t number = 0;
  for_each_piece(read("words.txt"), '\n', [&](std::string_view line) {
    ++number;
    if (line.empty() || line.starts_with('#')) return;
    const size_t colon = line.find(':');
    const std::string_view key = trim_spaces(line.substr(0, colon));
    const auto known = std::ranges::find(keys, key);
    if (colon == line.npos || known == keys.end()) {
      const std::string hint = did_you_mean(key, keys);
      fail_in_locale(locale, concat("line ", number, " of words.txt"),
                     concat("does not start with a known key and a colon",
                            hint.empty() ? "; docs/locales.md lists the keys" : hint));
    }
    add_pieces(line.substr(colon + 1), '|', found[known - keys.begin()]);
  });
  std::ranges::move(found, lists.begin() + kFirstWordsKey);
}

void Locale::Files::read_places(std::string_view locale) {
  std::string_view text = read("places.tsv");
  if (!text.starts_with(kPlacesHead)) {
    fail_in_locale(locale, "places.tsv",
                   "is missing or lacks its first line: postcode, city, county, county_code, region, "
                   "region_code, latitude and longitude, with tabs between");
  }
  std::vector<Place> rows;
  size_t number = 0;
  for_each_piece(text.substr(kPlacesHead.size()), '\n', [&](std::string_view line) {
    if (++number == 1 || line.empty()) return;
    std::array<std::string_view, 8> fields;
    size_t count = 0;
    for_each_piece(line, '\t', [&](std::string_view field) {
      if (count < fields.size()) fields[count] = field;
      ++count;
    });
    if (count != fields.size() || fields[1].empty()) {
      fail_in_locale(locale, concat("line ", number, " of places.tsv"),
                     "needs eight fields with tabs between, and a city in the second");
    }
    rows.push_back({fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6], fields[7]});
  });
  if (rows.empty()) fail_in_locale(locale, "places.tsv", "has no places; add at least one");
  places = std::move(rows);
}

Locale::Locale(std::string name, ReadFile read_file)
    : name_(std::move(name)), files_(std::make_shared<Files>()) {
  files_->read_file = std::move(read_file);
}

std::span<const std::string_view> Locale::list(LocaleList which) const {
  const auto index = static_cast<size_t>(which);
  const std::scoped_lock lock(files_->mutex);
  std::optional<LocaleEntries>& entries = files_->lists[index];
  if (!entries && index >= kFirstWordsKey) files_->read_words(name_);
  if (!entries) {
    const std::string_view text = files_->read(kLocaleListNames[index]);
    add_pieces(text, '\n', entries.emplace());
  }
  return *entries;
}

std::span<const std::string_view> Locale::needed_list(LocaleList which) const {
  const std::span<const std::string_view> entries = list(which);
  if (entries.empty()) fail(which, "is missing or empty, and this rule needs it");
  return entries;
}

std::string_view Locale::word(LocaleList which) const {
  const std::span<const std::string_view> entries = list(which);
  return entries.empty() ? std::string_view() : entries[0];
}

bool Locale::has_places() const {
  const std::scoped_lock lock(files_->mutex);
  return !files_->places.empty() || files_->read_file("places.tsv").has_value();
}

std::span<const Place> Locale::places() const {
  const std::scoped_lock lock(files_->mutex);
  if (files_->places.empty()) files_->read_places(name_);
  return files_->places;
}

char Locale::decimal_mark() const {
  const std::string_view mark = word(LocaleList::kDecimalMark);
  if (mark.empty() || !has_decimal_mark_) return 0;
  if (mark != "." && mark != ",") fail(LocaleList::kDecimalMark, "must be a full stop or a comma");
  return mark[0];
}

std::shared_ptr<const Locale> Locale::without_decimal_mark() const {
  auto copy = std::make_shared<Locale>(*this);
  copy->has_decimal_mark_ = false;
  return copy;
}

void Locale::fail(LocaleList which, std::string_view problem) const {
  const auto index = static_cast<size_t>(which);
  fail_in_locale(name_, concat(kLocaleListNames[index], index < kFirstWordsKey ? "" : " in words.txt"),
                 problem);
}

std::span<const std::shared_ptr<const Locale>> builtin_locales() {
  static const std::vector<std::shared_ptr<const Locale>> locales = [] {
    std::vector<std::shared_ptr<const Locale>> all;
    for (const EmbeddedFile& file : builtin_locale_files()) {
      if (!file.path.ends_with("/words.txt")) continue;
      const std::string_view name = file.path.substr(0, file.path.find('/'));
      all.push_back(std::make_shared<const Locale>(std::string(name), [name](std::string_view wanted) {
        return std::string(embedded_text(builtin_locale_files(), concat(name, '/', wanted)));
      }));
    }
    return all;
  }();
  return locales;
}

std::shared_ptr<const Locale> find_builtin_locale(std::string_view name) {
  for (const std::shared_ptr<const Locale>& locale : builtin_locales()) {
    if (locale->name() == name) return locale;
  }
  return nullptr;
}

std::span<const std::string_view> other_given_names(Sex sex) {
  const auto lines_of = [](std::string_view path) {
    LocaleEntries entries;
    add_pieces(embedded_text(builtin_locale_files(), path), '\n', entries);
    return entries;
  };
  static const std::array<LocaleEntries, 3> names = {LocaleEntries(), lines_of("other_female_names.txt"),
                                                     lines_of("other_male_names.txt")};
  return names[static_cast<size_t>(sex)];
}

std::vector<std::string_view> spellings_of(std::string_view entry) {
  LocaleEntries spellings;
  add_pieces(entry, '/', spellings);
  return spellings;
}

}  // namespace maskfile
