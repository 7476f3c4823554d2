#include "verify/original_values.h"

#include <algorithm>

#include "base/text.h"
#include "recognise/field_name.h"
#include "values/date_reader.h"
#include "values/number_spelling.h"

namespace maskfile::verify {
namespace {

// Where a value tells enough to be worth seeking.
enum class Reach { kNowhere, kOwnRecord, kEverywhere };

// With day and month in either order, which no DateReader takes.
bool is_slashed_date(std::string_view value) {
  const std::string shape = value.size() <= 19 ? shape_of(value.substr(0, value.find(' '))) : "";
  return is_among(shape, "99/99/9999 9/99/9999 99/9/9999 9/9/9999 99-99-9999 99/99/99");
}

bool is_date_value(std::string_view value, const Phrase& phrase) {
  SpelledDate date;
  return phrase.digits >= 5 && phrase.digits != 9 &&
         (DateReader().read(value, date) == nullptr || is_slashed_date(value));
}

bool is_placeholder(std::string_view word) {
  return is_among(word, "unknown none null nil other test true false yes not the and n/a");
}

bool is_everyday_word(std::string_view word) {
  return is_among(
      word,
      "will bill mark june july april august long short young white black brown green gray grey "
      "rose hope grace king price page park hall hill wood cook rich best good love case call cash "
      "bank banks west east north south street lane field fields church day days week weeks power "
      "little small read early house home work free post key chase grant frank summer winter");
}

Reach reach_of(std::string_view value, const Words& words, const Phrase& phrase, bool is_date) {
  if (is_date) return Reach::kOwnRecord;
  if (phrase.is_number()) {
    if (phrase.digits < 5) return Reach::kNowhere;
    const std::optional<SpelledNumber> number = phrase.digits < 9 ? read_number(value) : std::nullopt;
    return phrase.digits < 7 || (number && number->decimals != 0) ? Reach::kOwnRecord : Reach::kEverywhere;
  }
  if (phrase.digits != 0) {
    return phrase.size() >= 6 ? Reach::kEverywhere : phrase.size() >= 4 ? Reach::kOwnRecord : Reach::kNowhere;
  }
  if (phrase.letters < 3 || (phrase.words == 1 && is_placeholder(words.word(0)))) return Reach::kNowhere;
  const bool is_common = phrase.letters == 3 || (phrase.words == 1 && is_everyday_word(words.word(0)));
  return is_common ? Reach::kOwnRecord : Reach::kEverywhere;
}

}  // namespace

Secrets::Secrets(const Plan& plan) : plan_(plan) {
  for (TargetId id = 0; id < plan.file.targets.size(); ++id) {
    const Target& target = plan.file.targets[id];
    const FieldRule& rule = plan.rules[id];
    const bool holds_people = rule.rule.traits().masks_names || is_person(kind_of_path(target.field.name));
    sources_.push_back({target.field.name, target.layout, holds_people});
    keeps_.push_back(rule.rule.traits().keeps_value);
    if (target.action != Target::Action::kTotal && !keeps_.back())
      sources_by_name_.emplace(std::pair(target.layout, target.field.name), id);
  }
  if (sources_.size() > UINT16_MAX) {
    throw Error(Status::kUsage, concat("verify follows at most ", UINT16_MAX, " masked and dropped fields"));
  }
}

bool Secrets::is_kept(const SeenField& field) const {
  return field.fate == SeenField::Fate::kKept ||
         (field.fate == SeenField::Fate::kMasked && keeps_[field.target]);
}

bool Secrets::see(const SeenRecord& record) {
  current_.clear();
  if (record.state == RecordState::kFiltered) note_filtered(record);
  if (record.state != RecordState::kLive) return true;
  for (const SeenField& field : record.fields) {
    if (is_kept(field) || field.fate == SeenField::Fate::kTotal || field.field.value.empty()) continue;
    note_value(field, source_of(record, field));
  }
  for (const SeenField& field : record.fields) {
    if (field.fate == SeenField::Fate::kMasked && !is_kept(field)) note_what_passes(field);
  }
  if (std::ranges::none_of(record.fields, [this](const SeenField& field) { return shows_something(field); }))
    return true;
  if (current_.empty()) current_.emplace_back();
  current_.back().uses |= OwnSecret::kEndsRecord;
  own_.insert(own_.end(), current_.begin(), current_.end());
  ++records_;
  return true;
}

bool Secrets::shows_something(const SeenField& field) const {
  if (field.fate == SeenField::Fate::kDropped) return false;
  if (field.fate == SeenField::Fate::kKept) return !field.field.value.empty();
  return !field.result.empty() && std::ranges::count(plan_.file.nulls, field.result) == 0;
}

SourceId Secrets::source_of(const SeenRecord& record, const SeenField& field) {
  const bool is_masked = field.fate == SeenField::Fate::kMasked;
  const std::string name(field.field.label);
  if (is_masked && name == sources_[field.target].name) return field.target;
  // JSON whose keys are data has no end of names.
  if (sources_by_name_.size() >= UINT16_MAX - plan_.rules.size()) return is_masked ? field.target : 0;
  const auto [entry, is_new] =
      sources_by_name_.try_emplace({record.layout, name}, is_masked ? field.target : sources_.size());
  if (is_new && !is_masked) sources_.push_back({name, record.layout, is_person(kind_of_path(name))});
  return is_masked ? field.target : entry->second;
}

void Secrets::note_filtered(const SeenRecord& record) {
  for (const SeenField& field : record.fields) {
    if (field.target == kNoTarget || keeps_[field.target] || field.field.value.empty()) continue;
    if (plan_.file.targets[field.target].action != Target::Action::kTotal) note_value(field, field.target);
  }
}

void Secrets::note_value(const SeenField& field, SourceId source) {
  const std::string_view value = field.field.value;
  words_.assign(value);
  const Phrase whole = words_.phrase();
  if (field.fate == SeenField::Fate::kMasked && !field.result.empty()) {
    other_words_.assign(field.result);
    // What a rule such as clamp leaves as it is, the user has chosen to show.
    const bool stays = other_words_.phrase().hash == whole.hash;
    const bool may_stay = stays || plan_.rules[field.target].rule.traits().may_repeat;
    const int use = may_stay ? 0 : OwnSecret::kInItsField;
    current_.push_back({whole.hash, source, static_cast<uint8_t>(OwnSecret::kIsMaskedValue | use)});
    if (stays) return;
  }
  ++sources_[source].values;
  note_sought(value, whole, source);
  if (whole.words > 1) note_identifiers(field, whole, source);
}

// A rule such as split or free_text masks parts of a value, and each part may turn up elsewhere alone.
void Secrets::note_identifiers(const SeenField& field, const Phrase& whole, SourceId source) {
  finds_.clear();
  find_identifiers(field.field.value, finds_);
  std::erase_if(finds_, [&](const Find& find) { return find.text.size() == field.field.value.size(); });
  const size_t in_value = finds_.size();
  if (in_value == 0) return;

  find_identifiers(field.result, finds_);
  shown_.clear();
  for (size_t i = in_value; i < finds_.size(); ++i) {
    words_.assign(finds_[i].text);
    shown_.push_back(words_.phrase().hash);
  }
  std::ranges::sort(shown_);
  for (size_t i = 0; i < in_value; ++i) {
    words_.assign(finds_[i].text);
    const Phrase part = words_.phrase();
    if (part.hash != whole.hash && !std::ranges::binary_search(shown_, part.hash))
      note_sought(finds_[i].text, part, source);
  }
}

// `words_` holds the text's words.
void Secrets::note_sought(std::string_view text, const Phrase& whole, SourceId source) {
  const bool is_date = is_date_value(text, whole);
  const Reach reach = reach_of(text, words_, whole, is_date);
  if (reach == Reach::kNowhere) return;

  const Phrase sought = whole.words <= kMostWords ? whole : words_.phrase(kMostWords);
  if (current_.empty() || current_.back().hash != sought.hash || current_.back().source != source)
    current_.push_back({sought.hash, source});
  current_.back().uses |= OwnSecret::kInKeptText | (is_date ? OwnSecret::kIsDate : 0);
  if (reach == Reach::kEverywhere) add_to_index(sought, source);
  note_parts(text, whole, source);
}

void Secrets::note_parts(std::string_view value, const Phrase& whole, SourceId source) {
  Phrase beginning;
  for (size_t i = 0; i + 1 < std::min(words_.size(), kMostWords); ++i) {
    words_.extend(beginning, i);
    if (words_.is_parted(i + 1)) beginnings_[beginning.hash % beginnings_.size()] = true;
  }
  constexpr size_t kLongestName = 6;
  constexpr size_t kNationalDigits = 10;
  if (sources_[source].holds_people && whole.words > 1 && whole.words <= kLongestName) {
    // A note says "Ms Fenn", not "Ida Fenn".
    for (size_t i = 0; i < words_.size(); ++i) {
      Phrase part;
      words_.extend(part, i);
      if (part.digits == 0 && part.letters >= 4 && !is_everyday_word(words_.word(i)) &&
          !is_placeholder(words_.word(i))) {
        current_.push_back({part.hash, source, OwnSecret::kInKeptText});
      }
    }
  } else if (value.starts_with('+') && whole.is_number() && whole.digits > kNationalDigits) {
    // A phone number without its country code.
    std::string digits;
    std::ranges::copy_if(value, std::back_inserter(digits), is_digit);
    other_words_.assign(std::string_view(digits).substr(digits.size() - kNationalDigits));
    add_to_index(other_words_.phrase(), source);
  }
}

void Secrets::add_to_index(const Phrase& phrase, SourceId source) {
  indexed_sizes_ |= uint64_t{1} << phrase.size() % 64;
  auto& numbers = sources_[source].numbers;
  if (index_.add(phrase.hash, source) && phrase.is_number() && phrase.digits < numbers.size())
    ++numbers[phrase.digits];
}

// A secret that stands in a masked text before and after its rule was let through; one that stands there only
// afterwards is a made-up name that happens to be the same.
void Secrets::note_what_passes(const SeenField& field) {
  if (field.result.find(' ') == field.result.npos) return;
  find_own_in(field.result, in_result_);
  if (in_result_.empty()) return;
  find_own_in(field.field.value, in_value_);
  for (const size_t i : in_result_) {
    if (current_[i].source != field.target && std::ranges::binary_search(in_value_, i))
      current_[i].uses |= OwnSecret::kInMaskedText;
  }
}

void Secrets::find_own_in(std::string_view text, std::vector<size_t>& found) {
  // Enough for any record but one with long arrays, where the work must not grow with their square.
  constexpr size_t kMostCompared = 256;
  found.clear();
  words_.assign(text);
  for_each_phrase(words_, *this, [&](const Phrase& phrase, size_t /*first*/) {
    for (size_t i = 0; i < std::min(current_.size(), kMostCompared); ++i) {
      if (current_[i].hash == phrase.hash && (current_[i].uses & OwnSecret::kInKeptText) != 0)
        found.push_back(i);
    }
  });
  std::ranges::sort(found);
}

void Secrets::take_own(std::vector<OwnSecret>& own) {
  own.clear();
  while (!own_.empty() && (own.empty() || (own.back().uses & OwnSecret::kEndsRecord) == 0)) {
    own.push_back(own_.front());
    own_.pop_front();
  }
}

const Source* Secrets::find(const Phrase& phrase) const {
  constexpr uint64_t kFewestToBeCommon = 20;
  if ((indexed_sizes_ >> phrase.size() % 64 & 1) == 0) return nullptr;
  const HashIndex::Entry* entry = index_.find(phrase.hash);
  if (entry == nullptr) return nullptr;
  const Source& source = sources_[entry->source];
  const uint64_t count = entry->count;
  const bool is_common = count == UINT16_MAX || (count >= kFewestToBeCommon && 10 * count >= source.values);
  return is_common && phrase.digits == 0 ? nullptr : &source;
}

}  // namespace maskfile::verify
