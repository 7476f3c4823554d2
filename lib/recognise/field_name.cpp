// A name's main noun decides: `phone_type` is a type, and `billing_address_city` a city. English puts that
// noun last. French and Spanish put it first, as English does before `of`, so the terms of such a name are
// turned round, and all that follows can take the last for the main one.
#include "recognise/field_name.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "recognise/name_terms.h"

namespace maskfile {
namespace {

using enum FieldKind;
using Subject = NameClues::Subject;

class NameReading {
 public:
  explicit NameReading(std::string_view name) : terms_(terms_of_name(name)) {
    starts_with_flag_ =
        terms_.size() > 1 && terms_[0].term != nullptr && terms_[0].term->role == TermRole::kFlag;
    const bool is_head_first = std::ranges::any_of(terms_, [](const NameTerm& found) {
      return found.term != nullptr && (found.term->is_head_first || found.term->role == TermRole::kOf) &&
             found.text.size() > 1;
    });
    if (is_head_first) std::ranges::reverse(terms_);
  }

  NameClues clues() {
    clues_.subject = subject();
    clues_.kind = starts_with_flag_ ? kPlain : kind();
    clues_.is_death = has(TermRole::kDeath);
    describe_words();
    return clues_;
  }

 private:
  // Counted from 1; 0 if there is none.
  size_t last(TermRole role) const {
    size_t place = terms_.size();
    while (place != 0 && (terms_[place - 1].term == nullptr || terms_[place - 1].term->role != role)) --place;
    return place;
  }
  bool has(TermRole role) const { return last(role) != 0; }
  bool has_unknown_word() const { return std::ranges::count(terms_, nullptr, &NameTerm::term) != 0; }

  bool has_foreign_word() const {
    return std::ranges::any_of(terms_, [](const NameTerm& found) {
      return found.term == nullptr && !is_word_of(WordClass::kCommon, found.text);
    });
  }

  Subject subject() const {
    const size_t people = std::max(last(TermRole::kPerson), last(TermRole::kMember));
    if (last(TermRole::kThing) > people) return Subject::kThing;
    return people == 0                         ? Subject::kNone
           : people == last(TermRole::kMember) ? Subject::kMember
                                               : Subject::kPerson;
  }

  FieldKind weakly(FieldKind kind, bool is_weak = true) {
    clues_.is_weak = clues_.is_weak || is_weak;
    return kind;
  }

  // The term that says what the field holds. A sure one wins over a weak one, and a part over its whole.
  size_t telling_term() const {
    size_t best = 0;
    int best_rank = 0;
    for (size_t place = 1; place <= terms_.size(); ++place) {
      const VocabularyTerm* term = terms_[place - 1].term;
      if (term == nullptr || term->role > TermRole::kDeath) continue;
      const bool is_lone_weak =
          term->is_weak && term->kind != kRegion && term->kind != kIp && term->kind != kIdentity;
      const int rank = is_lone_weak                     ? 1
                       : term->role == TermRole::kKind  ? 4
                       : term->role == TermRole::kWhole ? 2
                                                        : 3;
      if (rank < best_rank) continue;
      best = place;
      best_rank = rank;
    }
    return best;
  }

  FieldKind kind() {
    const size_t place = telling_term();
    const bool names_person = has(TermRole::kName) && (has(TermRole::kGiven) || has(TermRole::kFamily));
    if (place == 0 || (names_person && terms_[place - 1].term->role != TermRole::kKind))
      return generic_kind();
    const NameTerm& found = terms_[place - 1];
    const VocabularyTerm& term = *found.term;
    // `cell_name`, `account_manager`.
    const bool is_role =
        last(TermRole::kPerson) == terms_.size() && (term.kind == kAccount || term.kind == kCompany);
    if ((term.is_weak && last(TermRole::kName) > place) || (is_role && !terms_.back().term->is_head_first))
      return generic_kind();
    clues_.is_weak = term.is_weak || found.is_guess;
    const bool is_figure = term.kind == kPay || term.kind == kAmount || term.kind == kAge;
    if (last(TermRole::kAttribute) > place) return kPlain;
    if (last(TermRole::kMeasure) > place && !is_figure &&
        terms_[last(TermRole::kMeasure) - 1].text != "value")
      return term.kind == kCoordinate ? kCoordinate : kMeasure;
    if (term.role == TermRole::kBirth || term.role == TermRole::kDeath) return part_of_birth();
    if (term.kind == kCity && has(TermRole::kBirth)) return kBirthPlace;
    if (term.kind == kLifeDate) return has(TermRole::kDate) || terms_.size() == 1 ? kLifeDate : event_kind();
    if (last(TermRole::kDate) > place && !is_person(term.kind)) return kEventDate;
    if (term.kind == kAmount && clues_.subject == Subject::kThing) clues_.is_weak = true;
    if (last(TermRole::kKey) > place || last(TermRole::kNumber) > place)
      return key_of(term, last(TermRole::kNumber) > place);
    if (has(TermRole::kName) && (term.kind == kCard || term.kind == kAccount))
      return weakly(kFullName, !has(TermRole::kPerson));
    if (last(TermRole::kName) > place && is_figure) return kPlain;
    return term.kind;
  }

  // `visit_id` and `admission_notes` are about the event as a thing.
  FieldKind event_kind() {
    if (clues_.subject == Subject::kNone) clues_.subject = Subject::kThing;
    const FieldKind kind = generic_kind();
    return kind == kUnknown || kind == kEventDate ? weakly(kLifeDate) : kind;
  }

  FieldKind part_of_birth() const {
    if (has(TermRole::kPlace)) return kBirthPlace;
    if (has(TermRole::kName)) return kLastName;
    if (has(TermRole::kDate)) return kBirthDate;
    return has(TermRole::kYear) ? kBirthYear : has(TermRole::kMonth) ? kBirthMonth : kBirthDate;
  }

  // Of `city_id`, `street_number` or `card_no`.
  FieldKind key_of(const VocabularyTerm& term, bool is_number) {
    if (term.kind == kStreet && is_number) return kHouseNumber;
    const bool is_listed_elsewhere = term.kind == kStreet || is_town(term.kind) || term.kind == kCompany ||
                                     term.kind == kNotes || term.kind == kPay || term.kind == kAmount;
    return is_listed_elsewhere ? weakly(kThingKey, term.kind == kCompany)
                               : weakly(term.kind, is_person(term.kind));
  }

  FieldKind kind_of_a_name() {
    if (clues_.subject == Subject::kThing && !has(TermRole::kGiven) && !has(TermRole::kFamily)) return kPlain;
    if (has(TermRole::kGiven) != has(TermRole::kFamily))
      return weakly(has(TermRole::kGiven) ? kFirstName : kLastName, clues_.subject == Subject::kThing);
    if (!clues_.is_of_person() && (has(TermRole::kAttribute) || has(TermRole::kMeasure) ||
                                   has(TermRole::kMonth) || has(TermRole::kDay)))
      return kPlain;
    clues_.is_just_name = !has(TermRole::kGiven) && !terms_[last(TermRole::kName) - 1].term->is_weak;
    return weakly(kFullName, !clues_.is_of_person());
  }

  // Of a name that has only general words.
  FieldKind generic_kind() {
    size_t head = 0;
    for (const TermRole role :
         {TermRole::kName, TermRole::kAttribute, TermRole::kMeasure, TermRole::kDate, TermRole::kYear,
          TermRole::kMonth, TermRole::kDay, TermRole::kKey, TermRole::kNumber, TermRole::kDescription}) {
      head = std::max(head, last(role));
    }
    const size_t person = std::max(last(TermRole::kPerson), last(TermRole::kMember));
    const TermRole role = head == 0 ? TermRole::kFiller : terms_[head - 1].term->role;
    const bool is_key = role == TermRole::kKey || role == TermRole::kNumber;
    // `name_on_account`, `Name Line 1`, but not `name_type`.
    if (role == TermRole::kName ||
        (has(TermRole::kName) && (role == TermRole::kDate || role == TermRole::kDescription)))
      return kind_of_a_name();
    if (is_key && clues_.is_of_person() && last(TermRole::kAttribute) < person) return kPersonKey;
    if (is_key && has(TermRole::kName) && clues_.subject == Subject::kNone) return weakly(kThingKey);
    if (person > head && clues_.is_of_person() && !(role == TermRole::kNumber && has(TermRole::kOf))) {
      const size_t order = std::max(last(TermRole::kGiven), last(TermRole::kFamily));
      return weakly(order < person ? kRole : order == last(TermRole::kGiven) ? kFirstName : kLastName);
    }
    if (is_key) return weakly(kThingKey, clues_.subject != Subject::kThing && !has(TermRole::kAttribute));
    if (role == TermRole::kDate && has_foreign_word()) return weakly(kEventDate);
    if (head != 0)
      return weakly(terms_[head - 1].term->kind, terms_[head - 1].is_guess || terms_.back().term == nullptr);
    if (clues_.subject == Subject::kThing)
      return weakly(kPlain, terms_.back().term == nullptr || terms_.back().is_guess);
    if (has(TermRole::kGiven) == has(TermRole::kFamily) || has_unknown_word()) return kUnknown;
    return weakly(has(TermRole::kGiven) ? kFirstName : kLastName);
  }

  void describe_words() {
    uint32_t languages = UINT32_MAX;
    for (const NameTerm& found : terms_) {
      const VocabularyTerm* term = found.term;
      if (term != nullptr && !found.is_guess && found.text.size() > 2) languages &= term->languages;
      const bool is_numbering = found.text == "field" || found.text == "column" || found.text == "col" ||
                                found.text == "var" || found.text == "unnamed";
      if (is_numbering && terms_.size() == 1) clues_ = {};
      clues_.has_words = clues_.has_words || (found.text.size() > 2 && !is_numbering);
      clues_.is_legible =
          clues_.is_legible || (found.text.size() > 2 && !is_numbering &&
                                (term != nullptr || is_word_of(WordClass::kCommon, found.text)));
      const bool tells_apart = term == nullptr
                                   ? found.text.size() > 2 && found.text != "full"
                                   : term->role == TermRole::kPerson || term->role == TermRole::kMember ||
                                         (term->role == TermRole::kThing && found.text != "line") ||
                                         term->kind == kCompany || term->role == TermRole::kBirth ||
                                         found.text == "work";
      if (tells_apart) clues_.owner += found.text;
    }
    clues_.languages = languages == UINT32_MAX ? 0 : languages;
  }

  std::vector<NameTerm> terms_;
  bool starts_with_flag_ = false;
  NameClues clues_;
};

// The wrappers of MongoDB and DynamoDB, as in `born.$date` and `name.S`, which only give a value's type.
bool is_type_wrapper(std::string_view key) {
  if (key.starts_with('"')) key = key.substr(1, key.size() - 2);
  key = key.substr(0, key.find('['));
  return key.starts_with('$') || is_among(key, "S N B M L SS NS BS string");
}

NameClues clues_of_keys(std::span<const std::string_view> keys) {
  NameClues own = clues_of_name(keys.back());
  if (keys.size() == 1) return own;
  const std::span<const std::string_view> above = keys.first(keys.size() - 1);
  const std::vector<NameTerm> terms = terms_of_name(keys.back());
  const VocabularyTerm* term = terms.size() == 1 ? terms[0].term : nullptr;
  const bool is_general =
      term != nullptr && (term->role == TermRole::kName || term->role == TermRole::kKey ||
                          term->role == TermRole::kGiven || term->role == TermRole::kFamily);
  if (is_general && keys.back() != "code") return clues_of_name(concat(above.back(), ' ', keys.back()));
  const NameClues inherited = clues_of_keys(above);
  if (own.subject == Subject::kNone) own.subject = inherited.subject;
  if (term != nullptr && term->role >= TermRole::kYear && term->role <= TermRole::kDay) {
    if (inherited.kind == kBirthDate)
      own.kind = term->role == TermRole::kYear    ? kBirthYear
                 : term->role == TermRole::kMonth ? kBirthMonth
                                                  : kBirthDay;
    return own;
  }
  const bool says_nothing =
      own.kind == kUnknown ||
      (!terms.empty() && is_among(terms[0].text, "value text display number line extension date"));
  if (!says_nothing) return own;
  if (inherited.kind == kRole && own.kind == kDescription) own.kind = kFullName;
  const bool is_telling = inherited.kind != kUnknown && inherited.kind != kRole;
  return is_telling && (inherited.kind != kPlain || own.kind != kUnknown) ? inherited : own;
}

}  // namespace

NameClues clues_of_name(std::string_view name) {
  return NameReading(name).clues();
}

NameClues clues_of_path(std::string_view path) {
  constexpr size_t kMostKeys = 8;
  std::vector<std::string_view> keys;
  std::string_view above;
  while (keys.size() < kMostKeys) {
    const size_t dot = path.rfind('.');
    const std::string_view key = path.substr(dot + 1);
    path = path.substr(0, dot == path.npos ? 0 : dot);
    const bool is_wrapper = is_type_wrapper(key) && dot != path.npos;
    if (!is_wrapper && keys.empty()) above = path;
    if (!is_wrapper) keys.insert(keys.begin(), key);
    if (dot == path.npos) break;
  }
  NameClues clues = clues_of_keys(keys);
  if (!above.empty()) clues.owner = concat(above, '.', clues_of_name(keys.back()).owner);
  return clues;
}

bool is_among(std::string_view word, std::string_view list) {
  if (word.empty() || word.find(' ') != word.npos) return false;
  for (size_t at = list.find(word); at != list.npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

}  // namespace maskfile
