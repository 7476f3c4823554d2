#include "algorithms/choosing/local_streets.h"

#include <algorithm>
#include <charconv>
#include <string>

namespace maskfile::algorithms {
namespace {

enum StreetSlot : uint8_t { kStreetName, kStreetSurname, kStreetGivenName, kHouseNumber };

TextForm street_form(std::string_view text, const Locale& locale) {
  return {text, {"name", "surname", "given", "number"}, locale, LocaleList::kStreetForms};
}

// The spaces and commas that part the number from the street go with it.
std::string without_house_number(std::string_view form) {
  constexpr std::string_view kSlot = "{number}";
  const size_t at = form.find(kSlot);
  if (at == form.npos) return std::string(form);
  const std::string_view before = form.substr(0, at);
  std::string_view after = form.substr(at + kSlot.size());
  if (at == 0) after.remove_prefix(std::min(after.find_first_not_of(" ,"), after.size()));
  return std::string(before.substr(0, before.find_last_not_of(" ,") + 1)).append(after);
}

}  // namespace

LocalStreets::LocalStreets(std::shared_ptr<const Locale> locale) : locale_(std::move(locale)) {
  for (const std::string_view form : locale_->needed_list(LocaleList::kStreetForms)) {
    numbered_.push_back(street_form(form, *locale_));
    unnumbered_.push_back(street_form(without_house_number(form), *locale_));
    const TextForm& last = numbered_.back();
    if (!last.uses(kStreetName) && !last.uses(kStreetSurname) && !last.uses(kStreetGivenName)) {
      locale_->fail(LocaleList::kStreetForms, "needs {name}, {surname} or {given} in each entry");
    }
    if (last.uses(kStreetName)) names_ = locale_->needed_list(LocaleList::kStreetNames);
    if (last.uses(kStreetSurname)) surnames_ = locale_->needed_list(LocaleList::kSurnames);
    if (last.uses(kStreetGivenName) && given_names_.empty()) {
      for (const LocaleList list : {LocaleList::kFemaleNames, LocaleList::kMaleNames}) {
        std::ranges::copy(locale_->needed_list(list), std::back_inserter(given_names_));
      }
    }
  }
  if (const std::string_view highest = locale_->word(LocaleList::kHighestHouseNumber); !highest.empty()) {
    const char* const end = highest.data() + highest.size();
    if (highest.size() > 6 || std::from_chars(highest.data(), end, highest_number_).ptr != end ||
        highest_number_ == 0) {
      locale_->fail(LocaleList::kHighestHouseNumber, "must be a whole number from 1 to 999999");
    }
  }
}

void LocalStreets::append(const Block& digest, size_t attempt, bool with_number, Buffer& out) const {
  constexpr size_t kNumberedAttempts = 32;
  Draws draws(digest, 1, attempt);
  const std::vector<TextForm>& forms = with_number && attempt < kNumberedAttempts ? numbered_ : unnumbered_;
  forms[draws.next(forms.size())].append(out, [&](size_t slot) {
    if (slot == kStreetGivenName) return out.append(draws.among(given_names_));
    if (slot != kHouseNumber) return out.append(draws.among(slot == kStreetName ? names_ : surnames_));
    char digits[6];
    out.append({digits, std::to_chars(digits, std::end(digits), 1 + draws.next(highest_number_)).ptr});
  });
}

}  // namespace maskfile::algorithms
