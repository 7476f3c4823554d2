#include "algorithms/choosing/name_masker.h"

#include <algorithm>

#include "algorithms/choosing/list_text.h"
#include "algorithms/lists/builtin_lists.h"
#include "base/unicode.h"
#include "base/utf8.h"

namespace maskfile::algorithms {
namespace {

std::shared_ptr<const Locale> locale_of_given_names(const Setup& setup) {
  return setup.locale() == nullptr && setup.has("sex") ? find_builtin_locale("en_US") : setup.locale();
}

std::shared_ptr<const ChoiceList> names_to_choose(Setup& setup, const Locale* locale, LocaleList list,
                                                  std::string_view otherwise) {
  if (locale == nullptr) return std::make_shared<const ChoiceList>(setup, list_entries(otherwise));
  return std::make_shared<const ChoiceList>(setup, locale->needed_list(list), locale);
}

bool is_surname_part(const NamePart& part) {
  return part.role == NamePart::Role::kSurname;
}

}  // namespace

NameMasker::NameMasker(Setup& setup, NameField field)
    : max_length_(setup.max_length()),
      given_locale_(locale_of_given_names(setup)),
      sex_(setup, given_locale_.get()),
      reader_(given_locale_ ? NameReader(*given_locale_, field, /*divides_surname=*/setup.locale() != nullptr)
                            : NameReader()),
      given_choice_(setup.key_of("first_name")),
      surname_choice_(setup.key_of("last_name")) {
  if (field != NameField::kSurname) {
    female_names_ = names_to_choose(setup, given_locale_.get(), LocaleList::kFemaleNames, lists::first_names);
    male_names_ = given_locale_ ? names_to_choose(setup, given_locale_.get(), LocaleList::kMaleNames, {})
                                : female_names_;
  }
  if (field != NameField::kGiven) {
    surnames_ = names_to_choose(setup, setup.locale().get(), LocaleList::kSurnames, lists::last_names);
  }
}

bool NameMasker::may_repeat() const {
  return std::ranges::any_of(std::array{female_names_, male_names_, surnames_},
                             [](const auto& list) { return list && list->may_repeat(); });
}

void NameMasker::mask(const Batch& batch, Results& results) {
  gather(batch);
  sex_.read(batch);
  const Block* given_digest = given_choice_.digest(given_texts_, Case::kFolded).data();
  const Block* surname_digest = surname_choice_.digest(surname_texts_, Case::kFolded).data();
  Buffer& out = results.bytes();
  for (size_t i = 0, next = 0; i < batch.size(); ++i) {
    arena_.clear();
    chosen_.clear();
    const Place place{batch.context, batch.cells[i]};
    Sex sex = sex_.sex(i, arena_);
    if (sex == Sex::kUnknown) sex = divisions_[i].sex;
    for (; next < divisions_[i].end; ++next) {
      const NamePart& part = parts_[next];
      const Block* const digest = is_surname_part(part) ? surname_digest++ : given_digest++;
      const ChoiceList& list = is_surname_part(part)
                                   ? *surnames_
                                   : given_names_for(sex == Sex::kUnknown ? part.sex : sex, *digest);
      Chosen& chosen = chosen_.emplace_back(Chosen{part, digest, &list});
      chosen.result = spell(chosen, list.choose(part.text, *digest, arena_), place);
    }

    const size_t begin = out.size();
    append(batch.values[i], out);
    bool fits = fits_length(out.view(begin, out.size()), max_length_);
    if (!fits) {
      out.truncate(begin);
      fits = append_shorter(batch.values[i], place, out);
    }
    if (const Fault* const fault = fits ? sex_.fault(i) : &kNoEntryFits) {
      results.reject(i, *fault);
    } else {
      results.close(i, begin);
    }
  }
}

void NameMasker::gather(const Batch& batch) {
  parts_.clear();
  divisions_.clear();
  given_texts_.clear();
  surname_texts_.clear();
  for (const std::string_view value : batch.values) {
    const Sex sex = reader_.read(value, parts_);
    divisions_.push_back({parts_.size(), sex});
  }
  for (const NamePart& part : parts_)
    (is_surname_part(part) ? surname_texts_ : given_texts_).push_back(part.text);
}

// With no sex to go by, a bit of the digest that the choice of a name hardly depends on stands in.
const ChoiceList& NameMasker::given_names_for(Sex sex, const Block& digest) const {
  const bool is_male = sex == Sex::kUnknown ? (half_of(digest, 1) & 1) != 0 : sex == Sex::kMale;
  return is_male ? *male_names_ : *female_names_;
}

std::string_view NameMasker::spell(const Chosen& chosen, size_t index, Place place) {
  const LetterStyle style = letter_style(chosen.part.text);
  if (chosen.part.role == NamePart::Role::kInitial)
    return other_initial(chosen.part.text, chosen.list->spell(index, style));
  return chosen.list->spell(index, style, place.context, place.cell, arena_);
}

// The name's first letter that is not the initial itself, without its accent.
std::string_view NameMasker::other_initial(std::string_view initial, std::string_view name) {
  static const PlainLetters kWithoutAccents;
  const auto folded = [this](std::string_view text) {
    return given_locale_ ? bare_word(text, arena_) : unicode::fold(text, arena_);
  };
  name = kWithoutAccents.spell(name, arena_);
  size_t size = utf8::advance(name, 0, 1);
  for (initial = folded(initial); size < name.size() && folded(name.substr(0, size)) == initial;) {
    name.remove_prefix(size);
    size = utf8::advance(name, 0, 1);
  }
  return name.substr(0, size);
}

void NameMasker::append(std::string_view value, Buffer& out) const {
  for (const Chosen& chosen : chosen_) {
    const size_t gap = chosen.part.text.data() - value.data();
    out.append(value.substr(0, gap));
    out.append(chosen.result);
    value.remove_prefix(gap + chosen.part.text.size());
  }
  out.append(value);
}

// Shorter names in the same places; failing that the first and last alone, and then only the last.
bool NameMasker::append_shorter(std::string_view value, Place place, Buffer& out) {
  size_t between = utf8::length(value);
  for (const Chosen& chosen : chosen_) between -= utf8::length(chosen.part.text);
  if (between < max_length_ && shorten(max_length_ - between, place)) {
    append(value, out);
    return true;
  }
  if (chosen_.size() > 2 && chosen_[0].part.role == NamePart::Role::kInitial) chosen_.erase(chosen_.begin());
  if (chosen_.size() > 2) chosen_.erase(chosen_.begin() + 1, chosen_.end() - 1);
  if (chosen_.size() == 2 && shorten(max_length_ - 1, place)) {
    out.append(chosen_[0].result);
    out.push_back(' ');
    out.append(chosen_[1].result);
    return true;
  }
  if (chosen_.size() == 2) chosen_.erase(chosen_.begin());
  if (chosen_.empty() || !shorten(max_length_, place)) return false;
  out.append(chosen_[0].result);
  return true;
}

// Finds the greatest length at which the parts fit `room` together, and chooses again those that are longer.
bool NameMasker::shorten(size_t room, Place place) {
  size_t most = 0;
  for (Chosen& chosen : chosen_) {
    chosen.length = utf8::length(chosen.result);
    most = std::max(most, chosen.length);
  }
  const auto total = [this](size_t each) {
    size_t sum = 0;
    for (const Chosen& chosen : chosen_) sum += std::min(chosen.length, each);
    return sum;
  };
  while (total(most) > room) --most;
  const auto shorter = [&](const Chosen& chosen) {
    return chosen.list->choose_short(chosen.part.text, *chosen.digest, most, arena_);
  };
  if (!std::ranges::all_of(chosen_,
                           [&](const Chosen& chosen) { return chosen.length <= most || shorter(chosen); })) {
    return false;
  }
  for (Chosen& chosen : chosen_) {
    if (chosen.length > most) chosen.result = spell(chosen, shorter(chosen).value_or(0), place);
  }
  return true;
}

}  // namespace maskfile::algorithms
