// Titles and suffixes are the only words that stay, and many of them are also somebody's name. So a word's
// spelling never decides alone: it stays only at the edge of the value, and only if enough other words remain
// to be the name. Case never decides, so that a name is divided alike in capitals.
#include "recognise/person_name.h"

#include <algorithm>

#include "base/text.h"
#include "locales/known_names.h"

namespace maskfile {
namespace {

using NameKind = NameWord::Kind;
using NameWords = std::span<const NameWord>;
using NameRole = NamePart::Role;

// A title needs a name after it: in `Miss, Ida` and `Dame Jr` it is the surname.
NameWords without_titles(NameWords words) {
  for (bool first = true; words.size() > 1 && !words[1].after_comma; first = false) {
    if (words[1].kind == NameKind::kSuffix || words[1].kind == NameKind::kSuffixOrName) break;
    const bool joins_titles = !first && words[0].kind == NameKind::kAnd && words[1].kind == NameKind::kTitle;
    if (words[0].kind != NameKind::kTitle && !joins_titles) break;
    words = words.subspan(1);
  }
  return words;
}

bool ends_in_medical_degree(NameWords words) {
  if (words.size() < 4) return false;
  const NameWords last = words.last(2);
  return last[0].after_comma && equal_ignoring_case(last[0].text, "m") && !last[1].after_comma &&
         equal_ignoring_case(last[1].text, "d") &&
         std::ranges::count(words, NameKind::kName, &NameWord::kind) >= 2;
}

// A suffix needs a word before it, or two if it could be the given name in `Fenn, JR` or a surname.
NameWords without_suffixes(NameWords words, int fewest_names = 2) {
  auto names = std::ranges::count(words, NameKind::kName, &NameWord::kind);
  names += std::ranges::count(words, NameKind::kParticleOrName, &NameWord::kind);
  for (; words.size() > 1; words = words.first(words.size() - 1)) {
    if (ends_in_medical_degree(words)) {  // `, M.D.` is two words
      words = words.first(words.size() - 1);
      continue;
    }
    const NameWord& last = words.back();
    const bool plain = last.kind == NameKind::kSuffix && (!last.after_comma || words.size() > 2);
    if (!plain && (last.kind != NameKind::kSuffixOrName || names < fewest_names)) break;
  }
  return words;
}

std::string_view text_of_name_words(NameWords words) {
  const std::string_view last = words.back().text;
  return {words.front().text.data(), last.data() + last.size()};
}

size_t start_of_particles(NameWords words, size_t word) {
  while (word > 0 && words[word - 1].is_particle()) --word;
  return word;
}

// How many words the first name has: one, and the particles before it.
size_t size_of_first_name(NameWords words) {
  size_t size = 1;
  while (size < words.size() && words[size - 1].is_particle()) ++size;
  return size;
}

}  // namespace

struct NameReader::Local {
  LocalNameWords words;
  std::optional<KnownNames> names;  // not needed for a surname alone
  bool divides_surname;
  bool has_several_surnames;
};

NameReader::NameReader(const Locale& locale, NameField field, bool divides_surname)
    : field_(field),
      local_(std::make_shared<const Local>(
          Local{LocalNameWords(locale),
                field == NameField::kSurname ? std::nullopt : std::optional<KnownNames>(locale),
                divides_surname, locale.word(LocaleList::kSeveralSurnames) == "yes"})) {}

Sex NameReader::read(std::string_view name, std::vector<NamePart>& parts) {
  constexpr size_t kLongestDivided = 1000;  // no name is longer, and millions of parts would take a gigabyte
  words_.clear();
  if (name.size() <= kLongestDivided) split_name(name, words_);
  if (words_.empty()) {
    if (name.size() > kLongestDivided || field_ != NameField::kWhole) {
      parts.push_back({name, field_ == NameField::kSurname ? NameRole::kSurname : NameRole::kGiven});
    }
    return Sex::kUnknown;
  }
  arena_.clear();
  if (local_) local_->words.mark(name, words_, arena_);

  const auto first = std::ssize(parts);
  Sex by_title = Sex::kUnknown;
  if (field_ == NameField::kGiven) {
    add_given_names(words_, parts);
  } else if (field_ == NameField::kSurname) {
    add_surname(without_suffixes(words_, 1), parts);
  } else {
    by_title = add_whole_name(parts);
  }
  if (!local_) return Sex::kUnknown;
  const auto given = std::find_if(parts.begin() + first, parts.end(),
                                  [](const NamePart& part) { return part.role == NameRole::kGiven; });
  return given != parts.end() && given->sex != Sex::kUnknown ? given->sex : by_title;
}

Sex NameReader::add_whole_name(std::vector<NamePart>& parts) const {
  const NameWords untitled = without_titles(words_);
  NameWords titles = NameWords(words_).first(words_.size() - untitled.size());
  const NameWords words = without_suffixes(untitled);
  const auto comma = std::ranges::find(words.subspan(1), true, &NameWord::after_comma);
  if (comma == words.end()) {
    add_in_spoken_order(words, !titles.empty(), parts);
  } else {
    const NameWords given = without_titles({comma, words.end()});
    if (titles.empty()) titles = {comma, given.begin()};
    add_surname(without_suffixes({words.begin(), comma}), parts);
    add_given_names(given, parts);
  }
  const auto title =
      std::ranges::find_if(titles, [](const NameWord& word) { return word.sex != Sex::kUnknown; });
  return title == titles.end() ? Sex::kUnknown : title->sex;
}

void NameReader::add_given_names(NameWords words, std::vector<NamePart>& parts) const {
  for (size_t size = 1; !words.empty(); words = words.subspan(size)) {
    size = local_ ? size_of_first_name(words) : 1;
    const NameWord& word = words[size - 1];
    parts.push_back({text_of_name_words(words.first(size)),
                     size == 1 && word.kind == NameKind::kInitial ? NameRole::kInitial : NameRole::kGiven,
                     local_ && local_->names ? local_->names->sex_of(word.bare) : Sex::kUnknown});
  }
}

void NameReader::add_surname(NameWords words, std::vector<NamePart>& parts) const {
  if (field_ == NameField::kWhole && words.size() == 1 && words[0].kind == NameKind::kInitial) {
    return add_given_names(words, parts);
  }
  for (size_t size = 0; !words.empty(); words = words.subspan(size)) {
    size = local_ && local_->divides_surname ? size_of_first_name(words) : words.size();
    parts.push_back({text_of_name_words(words.first(size)), NameRole::kSurname});
  }
}

// The surname is the last word that is no initial, with the particles before it.
void NameReader::add_in_spoken_order(NameWords words, bool titled, std::vector<NamePart>& parts) const {
  size_t end = words.size();
  while (end > 0 && words[end - 1].kind == NameKind::kInitial) --end;
  if (end == 0 || (end == 1 && !titled)) return add_given_names(words, parts);
  size_t begin = start_of_particles(words, end - 1);
  // `Van Morrison` has a given name, where `van der Berg` and `Mr van Dyke` have none.
  if (begin == 0 && end > 1 && !titled && words[0].kind == NameKind::kParticleOrName &&
      words[1].kind != NameKind::kParticle) {
    begin = 1;
  }
  // `Ana María García López` has two of each.
  while (local_ && local_->has_several_surnames && local_->names && begin > 0 &&
         words[begin - 1].kind != NameKind::kInitial &&
         !local_->names->is_mostly_given(words[begin - 1].bare) &&
         (titled || start_of_particles(words, begin - 1) > 0)) {
    begin = start_of_particles(words, begin - 1);
  }
  add_given_names(words.first(begin), parts);
  add_surname(words.subspan(begin, end - begin), parts);
  add_given_names(words.subspan(end), parts);
}

}  // namespace maskfile
