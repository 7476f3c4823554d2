#include "recognise/vocabulary.h"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "base/text.h"
#include "base/utf8.h"
#include "locales/plain_letters.h"

namespace maskfile {
namespace {

using enum FieldKind;

struct NameSection {
  std::string_view title;
  FieldKind kind;
  TermRole role = TermRole::kKind;
};

constexpr NameSection kNameSections[] = {
    {"first_name", kFirstName},
    {"last_name", kLastName},
    {"full_name", kFullName},
    {"initials", kInitials},
    {"birth_year", kBirthYear},
    {"age", kAge},
    {"street", kStreet},
    {"house_number", kHouseNumber},
    {"city", kCity},
    {"county", kCounty},
    {"birth_place", kBirthPlace},
    {"postcode", kPostcode},
    {"latitude", kLatitude},
    {"longitude", kLongitude},
    {"coordinate", kCoordinate},
    {"ssn", kSsn},
    {"nhs_number", kNhsNumber},
    {"npi", kNpi},
    {"identity", kIdentity},
    {"email", kEmail},
    {"phone", kPhone},
    {"iban", kIban},
    {"routing", kRouting},
    {"ip", kIp},
    {"user", kUser},
    {"secret", kSecret},
    {"pay", kPay},
    {"amount", kAmount},
    {"notes", kNotes},
    {"sex", kSex},
    {"region", kRegion},
    {"label", kLabel},
    {"address", kStreet, TermRole::kWhole},
    {"card", kCard, TermRole::kWhole},
    {"account", kAccount, TermRole::kWhole},
    {"company", kCompany, TermRole::kWhole},
    {"life_event", kLifeDate, TermRole::kWhole},
    {"birth", kBirthDate, TermRole::kBirth},
    {"death", kBirthDate, TermRole::kDeath},
    {"given", kFirstName, TermRole::kGiven},
    {"family", kLastName, TermRole::kFamily},
    {"name", kFullName, TermRole::kName},
    {"place", kUnknown, TermRole::kPlace},
    {"attribute", kPlain, TermRole::kAttribute},
    {"flag", kPlain, TermRole::kFlag},
    {"measure", kMeasure, TermRole::kMeasure},
    {"date", kEventDate, TermRole::kDate},
    {"year", kEventDate, TermRole::kYear},
    {"month", kEventDate, TermRole::kMonth},
    {"day", kEventDate, TermRole::kDay},
    {"key", kThingKey, TermRole::kKey},
    {"number", kThingKey, TermRole::kNumber},
    {"description", kDescription, TermRole::kDescription},
    {"member", kRole, TermRole::kMember},
    {"person", kRole, TermRole::kPerson},
    {"thing", kPlain, TermRole::kThing},
    {"of", kUnknown, TermRole::kOf},
    {"filler", kUnknown, TermRole::kFiller},
};

// In the order of WordClass.
constexpr std::string_view kValueSections[] = {"street_type", "street_ending", "address_sign", "sex",
                                               "boolean",     "title",         "no_value",     "organisation",
                                               "country",     "surname",       "given_name",   "value_name",
                                               "common",      "everyday",      "word_ending"};

std::string with_umlauts_spelt_out(std::string_view word) {
  std::string spelt(word);
  for (const std::string_view umlaut : {"ä", "ö", "ü"}) {
    for (size_t at = spelt.find(umlaut); at != spelt.npos; at = spelt.find(umlaut, at + umlaut.size()))
      spelt.insert(at + umlaut.size(), 1, 'e');
  }
  return spelt;
}

struct TextHash {
  using is_transparent = void;
  size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};
template <class Value>
using WordMap = std::unordered_map<std::string, Value, TextHash, std::equal_to<>>;

// Calls `visit` with a section's title and each spelling of each of its words, marks and all.
void for_each_word(std::string_view text, const auto& visit) {
  std::string_view title;
  for (size_t at = 0; at < text.size();) {
    const bool is_line = text[at] == '#' || text[at] == '[';
    const size_t end = std::min(text.find_first_of(is_line ? "\n" : " \n", at), text.size());
    const std::string_view word = text.substr(at, end - at);
    at = end + 1;
    if (word.starts_with('[')) title = word.substr(1, word.size() - 2);
    if (is_line || word.empty()) continue;
    visit(title, word);
    if (!utf8::is_ascii(word)) visit(title, with_umlauts_spelt_out(word));
  }
}

constexpr std::string_view kValuesPrefix = "values: ";

WordMap<VocabularyTerm> read_terms() {
  WordMap<VocabularyTerm> terms;
  uint32_t language = 1;
  for (const EmbeddedFile& file : vocabulary_files()) {
    const bool is_head_first = file.text.find("[head_first]") != std::string_view::npos;
    const NameSection* section = kNameSections;
    for_each_word(file.text, [&](std::string_view title, std::string_view word) {
      if (title.starts_with(kValuesPrefix)) return;
      if (section->title != title) section = std::ranges::find(kNameSections, title, &NameSection::title);
      if (section == std::end(kNameSections)) throw std::logic_error(concat("unknown section ", title));
      const VocabularyTerm term{section->role, section->kind, word[0] == '?', word[0] == '=', is_head_first};
      word.remove_prefix(term.is_weak || term.must_be_whole ? 1 : 0);
      VocabularyTerm& known = terms.try_emplace(plain_spelling(word), term).first->second;
      const uint32_t languages = known.languages | language;
      if (file.path == "en.txt") known = term;
      known.languages = languages;
    });
    language <<= 1;
  }
  return terms;
}

WordMap<uint32_t> read_value_words() {
  WordMap<uint32_t> classes;
  for (const EmbeddedFile& file : vocabulary_files()) {
    for_each_word(file.text, [&](std::string_view title, std::string_view word) {
      if (!title.starts_with(kValuesPrefix)) return;
      const auto* section = std::ranges::find(kValueSections, title.substr(kValuesPrefix.size()));
      if (section == std::end(kValueSections)) throw std::logic_error(concat("unknown section ", title));
      classes[plain_spelling(word)] |= 1U << (section - kValueSections);
    });
  }
  return classes;
}

}  // namespace

uint32_t language_bit(std::string_view language) {
  const EmbeddedFiles files = vocabulary_files();
  const auto found = std::ranges::find(files, concat(language, ".txt"), &EmbeddedFile::path);
  return found == files.end() ? 0 : 1U << (found - files.begin());
}

std::string plain_spelling(std::string_view text) {
  std::string plain;
  if (utf8::is_ascii(text) || !utf8::is_valid(text)) {
    plain = text;
    for (char& c : plain) c = to_lower(c);
    return plain;
  }
  Arena arena;
  return std::string(bare_word(text, arena));
}

const VocabularyTerm* find_term(std::string_view word) {
  static const WordMap<VocabularyTerm> terms = read_terms();
  const auto found = terms.find(word);
  return found == terms.end() ? nullptr : &found->second;
}

bool is_word_of(WordClass word_class, std::string_view word) {
  static const WordMap<uint32_t> classes = read_value_words();
  const auto found = classes.find(word);
  return found != classes.end() && (found->second >> static_cast<unsigned>(word_class) & 1) != 0;
}

}  // namespace maskfile
