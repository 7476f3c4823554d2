#include "init/value_shape.h"

#include <algorithm>
#include <unordered_set>

#include "algorithms/choosing/list_text.h"
#include "algorithms/lists/builtin_lists.h"
#include "base/text.h"
#include "recognise/checksums.h"
#include "recognise/email_address.h"
#include "recognise/field_name.h"
#include "recognise/finders.h"
#include "recognise/word_runs.h"
#include "values/date_reader.h"
#include "values/number_spelling.h"

namespace maskfile::init {
namespace {

using NameSet = std::unordered_set<std::string>;

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

NameSet name_set(std::string_view list) {
  NameSet names;
  for (const std::string_view name : algorithms::list_entries(list)) names.insert(in_lower_case(name));
  return names;
}

bool holds_uuid_at(std::string_view text, size_t at) {
  constexpr std::string_view kShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  return std::ranges::equal(kShape, text.substr(at, kShape.size()), [](char wanted, char c) {
    return wanted == '-' ? c == '-' : is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f');
  });
}

uint64_t patterns_that_read(std::string_view value, bool is_digits) {
  static const std::vector<DateReader> readers = [] {
    std::vector<DateReader> all(known_date_patterns().size());
    for (size_t i = 0; i < all.size(); ++i) all[i].add_pattern(known_date_patterns()[i]);
    return all;
  }();
  SpelledDate date;
  if (value.size() < 6 || (is_digits && value.size() != 8 && value.size() != 12 && value.size() != 14))
    return 0;
  uint64_t patterns = DateReader().read(value, date) == nullptr ? kNeedsNoPattern : 0;
  // Many numbers would be dates in some far year.
  if (is_digits && !is_among(value.substr(0, 2), "18 19 20") && !value.starts_with("9999")) return 0;
  for (size_t i = 0; i < readers.size() && is_digit(value[0]); ++i) {
    if (readers[i].read(value, date) == nullptr) patterns |= uint64_t{1} << i;
  }
  return patterns;
}

void add_identifier_traits(std::string_view value, Traits& traits) {
  using namespace algorithms;
  if (const std::optional<FindKind> kind = recognise_identifier(value)) traits.put(static_cast<Trait>(*kind));
  if (value.starts_with("+0")) traits.put(Trait::kPhone, false);
  if (is_email_address(value) && value.rfind('.') > value.find('@')) traits.put(Trait::kEmail);
  if (iban_valid(value)) traits.put(Trait::kIban);
  if (!is_digit(value[0])) return;
  traits.put(Trait::kRouting, aba_valid(value));
  traits.put(Trait::kNhsNumber, nhs_valid(value));
  traits.put(Trait::kNpi, npi_valid(value));
  traits.put(Trait::kLuhn, card_valid(value));
}

void add_word_traits(std::string_view value, Traits& traits) {
  static const NameSet first_names = name_set(algorithms::lists::first_names);
  static const NameSet last_names = name_set(algorithms::lists::last_names);
  Words words;
  words.assign(value);
  const Phrase whole = words.phrase();
  size_t spelt = 0;
  size_t firsts = 0;
  size_t lasts = 0;
  bool has_street_type = false;
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_digit(words.word(i)[0])) continue;
    ++spelt;
    firsts += first_names.count(std::string(words.word(i)));
    lasts += last_names.count(std::string(words.word(i)));
    has_street_type = has_street_type || is_street_type(words.word(i));
  }
  const auto spaces = static_cast<size_t>(std::ranges::count(value, ' '));
  traits.put(Trait::kSignsOnly, words.size() == 0);
  traits.put(Trait::kWords, whole.letters > whole.digits);
  traits.put(Trait::kStreet, has_street_type && spelt >= 2 && spelt <= 8 && whole.digits != 0);
  traits.put(Trait::kFirstName, spelt == 1 && firsts == 1 && traits.has(Trait::kWords));
  traits.put(Trait::kLastName, spelt == 1 && lasts == 1 && traits.has(Trait::kWords));
  traits.put(Trait::kFullName, spelt >= 2 && spelt <= 4 && spaces != 0 && firsts != 0 && !has_street_type &&
                                   (lasts != 0 || !is_lower(value[0])));
  traits.put(Trait::kProse, spaces >= 4 && spelt >= 4);
}

}  // namespace

const std::vector<std::string>& known_date_patterns() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> patterns;
    for (const char* day : {"yyyy-MM-dd", "MM/dd/yyyy", "dd/MM/yyyy", "dd-MM-yyyy", "MM-dd-yyyy", "MM/dd/yy",
                            "dd/MM/yy", "dd.MM.yy", "dd-MMM-yy", "dd MMM yy", "dd-MM-yy", "MM-dd-yy"}) {
      for (const char* time : {"", " HH:mm[:ss[.SSS]]", " hh:mm[:ss] a"})
        patterns.push_back(concat(day, time));
    }
    return patterns;
  }();
  return all;
}

bool Traits::is_typed() const {
  return std::ranges::any_of(
      std::array{Trait::kEmail, Trait::kCard, Trait::kSsn, Trait::kIban, Trait::kPhone, Trait::kIp,
                 Trait::kUuid, Trait::kDate, Trait::kNumber, Trait::kDigits, Trait::kStreet},
      [this](Trait trait) { return has(trait); });
}

Traits traits_of(std::string_view value) {
  constexpr size_t kUuidSize = 36;
  constexpr size_t kLongestValue = 400;
  Traits traits;
  if (value.empty()) return traits;
  traits.put(Trait::kDocument, (value.starts_with('{') && value.ends_with('}')) ||
                                   (value.starts_with('[') && value.ends_with(']')) ||
                                   (value.starts_with('<') && value.ends_with('>')));
  if (value.size() > kLongestValue) {
    traits.put(Trait::kProse, value.find(' ') != value.npos);
    return traits;
  }
  traits.put(Trait::kDigits, std::ranges::all_of(value, is_digit));
  if (const std::optional<SpelledNumber> number = read_number(value)) {
    traits.put(Trait::kNumber);
    traits.put(Trait::kInteger, traits.has(Trait::kDigits) && number->padded_digits == 0);
    traits.put(Trait::kFraction, number->decimals != 0);
    traits.put(Trait::kCoordinate, number->decimals >= 4 && compare(number->value, {180}) <= 0 &&
                                       compare(number->value, {-180}) >= 0);
  }
  traits.date_patterns = patterns_that_read(value, traits.has(Trait::kDigits));
  traits.put(Trait::kDate, traits.date_patterns != 0);
  for (size_t at = 0; at + kUuidSize <= value.size(); ++at) {
    if (holds_uuid_at(value, at)) traits.put(value.size() == kUuidSize ? Trait::kUuid : Trait::kHoldsUuid);
  }
  if (!traits.has(Trait::kDate) && !traits.has(Trait::kUuid)) add_identifier_traits(value, traits);
  add_word_traits(value, traits);
  const std::string lower = in_lower_case(value);
  traits.put(Trait::kBoolean, is_among(lower, "y n yes no true false t f 0 1"));
  traits.put(Trait::kLowerCase, is_lower(value[0]) && std::ranges::none_of(value, is_digit));
  traits.put(Trait::kCapitalised, is_upper(value[0]) && std::ranges::any_of(value, is_lower));
  traits.put(Trait::kWebAddress, is_among(value.substr(0, value.find(':')), "http https urn"));
  return traits;
}

bool is_null_spelling(std::string_view value) {
  return value.size() <= 6 && !value.empty() && !is_digit(value[0]) &&
         is_among(value, "NULL null \\N N/A n/a #N/A NA NaN None (null) <null>");
}

}  // namespace maskfile::init
