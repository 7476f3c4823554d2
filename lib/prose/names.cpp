// Names of people, places and institutions.
//
// Each word is judged alone: surely a name, perhaps one, or none. A word with a capital that is no everyday
// word is surely one, and so is what follows a title. Words that are perhaps names, such as `Long` at the
// start of a sentence, count only beside a sure one, or once they have been part of a name earlier in the
// passage.
#include <array>

#include "prose/number_groups.h"
#include "prose/passage.h"

namespace maskfile::prose {
namespace {

enum class Verdict : uint8_t { kNo, kPerhaps, kSure };

constexpr WordRoles kListedName = kGivenName | kSurname;

class NameFinder {
 public:
  NameFinder(Passage& passage, bool with_numbers) : passage_(passage), with_numbers_(with_numbers) {}

  void run() {
    for (size_t i = 0; i < passage_.size(); ++i) {
      const Token& token = passage_[i];
      if (token.shape == Shape::kSmall && token.is(kEveryday) && !token.is(kListedName)) continue;
      Verdict verdict = judge(i);
      if (verdict == Verdict::kNo) continue;
      const size_t first = i;
      size_t full_words = token.shape != Shape::kInitial ? 1 : 0;
      for (size_t next = next_word(i); next != i; next = next_word(i)) {
        const Verdict of_next = judge_after_name(next, verdict);
        if (of_next == Verdict::kNo) break;
        // Two capitalised words in the middle of a sentence, as in `General Motors`.
        const bool is_pair =
            full_words != 0 && next == i + 1 && passage_[next].shape == Shape::kCapitalised &&
            (!passage_[i].opens_sentence || passage_[i].is(kListedName | kForeignName | kInstitution)) &&
            !capitals_say_nothing(i);
        verdict = is_pair ? Verdict::kSure : std::max(verdict, of_next);
        full_words += passage_[next].shape != Shape::kInitial ? 1 : 0;
        i = next;
      }
      if (verdict == Verdict::kSure) take(first, i);
    }
  }

 private:
  struct Seen {
    uint32_t hash = 0;
    Kind kind = Kind::kFullName;
  };

  const Seen* seen(const Token& token) const {
    const Seen& entry = seen_[token.hash % seen_.size()];
    return entry.hash == token.hash ? &entry : nullptr;
  }
  bool capitals_say_nothing(size_t i) const {
    return passage_[i].shape == Shape::kCapitals || passage_.vocabulary().capitalises_nouns();
  }

  bool follows_title(size_t i) const {
    const Token& title = passage_[i - 1];
    const Gap gap = passage_[i].gap;
    const bool is_abbreviated = (gap == Gap::kPoint || gap == Gap::kDot) && title.size() <= 4 &&
                                (title.has_capital() || !title.is(kCommon));
    return title.is(kTitle) && title.size() > 1 && (gap == Gap::kSpace || is_abbreviated);
  }
  // `Name: Hill`, `my name is Hill`, `Dear Hill`.
  const Token* announcer(size_t i) const {
    const Gap gap = passage_[i].gap;
    if (gap != Gap::kSpace && gap != Gap::kColon) return nullptr;
    if (passage_[i - 1].is(kBeforeName)) return &passage_[i - 1];
    const bool is_linked = passage_[i - 1].is(kNeverName) && passage_[i - 1].size() <= 3 &&
                           passage_[i - 1].gap <= Gap::kApostrophe;
    return is_linked && passage_[i - 2].is(kBeforeName) ? &passage_[i - 2] : nullptr;
  }

  Verdict judge(size_t i) const {
    const Token& token = passage_[i];
    if (token.is_taken || token.is_number()) return Verdict::kNo;
    if (token.shape == Shape::kSmall) return judge_small(i);
    const bool after_title = follows_title(i);
    if (token.shape == Shape::kInitial) {
      const bool is_word = token.is(kNeverName) && !passage_.after(i).starts_with('.');
      return after_title ? Verdict::kSure : is_word ? Verdict::kNo : Verdict::kPerhaps;
    }
    const Token& next = passage_[i + 1];
    if (next.gap == Gap::kApostrophe && passage_.text_of(i + 1) == "t") return Verdict::kNo;  // `Didn't`
    if (token.is(kTitle) && !(token.is(kListedName) && (after_title || !next.has_capital())))
      return Verdict::kNo;
    if (token.is(kNeverName) && !token.is(kListedName | kParticle)) return Verdict::kNo;
    if (after_title) return Verdict::kSure;
    const bool is_label = next.gap == Gap::kColon && token.is(kEveryday | kBeforeNumber | kBeforeName);
    if (is_label && !token.is(kGivenName)) return Verdict::kNo;
    const bool is_announced = announcer(i) != nullptr;
    if (token.is(kNeverName))
      return token.opens_sentence && !is_announced               ? Verdict::kPerhaps
             : token.is(kListedName) && !capitals_say_nothing(i) ? Verdict::kSure
                                                                 : Verdict::kPerhaps;
    if (is_announced && (passage_[i].gap == Gap::kColon || !capitals_say_nothing(i)) &&
        !(token.opens_sentence && token.is(kCommon) && !token.is(kListedName | kTown) &&
          next.shape == Shape::kSmall && next.gap == Gap::kSpace))
      return Verdict::kSure;
    return seen(token) != nullptr ? Verdict::kSure : judge_capitalised(i);
  }

  Verdict judge_small(size_t i) const {
    const Token& token = passage_[i];
    if (token.is(kNeverName | kTitle | kMeasure) || token.size() < 3) return Verdict::kNo;
    if (token.is(kEveryday)) {
      const bool is_named = token.is(kListedName) && follows_title(i) && !passage_[i - 1].is(kEveryday);
      return is_named ? Verdict::kSure : Verdict::kNo;
    }
    if (token.is(kListedName) || seen(token) != nullptr) return Verdict::kSure;
    const bool is_expected =
        (follows_title(i) && passage_[i - 1].size() <= 3) ||
        (announcer(i) != nullptr && (token.gap == Gap::kColon || token.is(kForeignName | kTown)));
    return is_expected && !passage_.vocabulary().has_everyday_ending(passage_.text_of(i)) ? Verdict::kSure
                                                                                          : Verdict::kNo;
  }

  Verdict judge_capitalised(size_t i) const {
    constexpr size_t kLongestAcronym = 4;
    const Token& token = passage_[i];
    const bool is_listed = token.is(kListedName | kTown);
    if (token.shape == Shape::kCapitals && token.size() <= kLongestAcronym &&
        (!is_listed || token.size() <= 2)) {
      return token.is(kInstitution) || passage_[i - 1].shape == Shape::kCapitals ? Verdict::kPerhaps
                                                                                 : Verdict::kNo;
    }
    if (!token.is(kEveryday) && (is_listed || token.is(kForeignName) || !looks_everyday(i))) {
      return token.size() > 2 || is_listed ? Verdict::kSure : Verdict::kPerhaps;
    }
    const bool is_telling = !token.opens_sentence && !capitals_say_nothing(i);
    if (is_listed) {
      const bool is_likely =
          is_telling || !token.is(kCommon) || (token.is(kGivenName) && token.shape != Shape::kCapitals);
      return is_likely ? Verdict::kSure : Verdict::kPerhaps;
    }
    if (is_telling)
      return token.is(kCommon | kMonth | kWeekday) || !token.is(kEveryday) ? Verdict::kPerhaps
                                                                           : Verdict::kSure;
    return token.is(kInstitution) || (token.is(kForeignName) && !token.is(kCommon)) ? Verdict::kPerhaps
                                                                                    : Verdict::kNo;
  }

  // Whatever has a capital carries a name on, and so does an unknown word after a name in small letters.
  Verdict judge_after_name(size_t i, Verdict so_far) const {
    const Token& token = passage_[i];
    if (token.is_taken || token.is_number()) return Verdict::kNo;
    const Token& previous = passage_[i - 1];
    if (token.shape == Shape::kSmall && previous.shape == Shape::kSmall &&
        previous.is(kGivenName | kForeignName) && token.size() >= 3 && !token.is(kNeverName)) {
      if (!token.is(kEveryday) || (token.is(kSurname) && so_far == Verdict::kSure)) return Verdict::kSure;
    }
    const Verdict alone = judge(i);
    if (alone != Verdict::kNo || !token.has_capital() || token.is(kNeverName | kTitle) ||
        passage_[i + 1].gap == Gap::kColon)
      return alone;
    const bool is_due =
        previous.shape == Shape::kInitial || (previous.is(kGivenName) && previous.shape == token.shape);
    return so_far == Verdict::kSure && is_due && !token.is(kCommon) ? Verdict::kPerhaps : Verdict::kNo;
  }

  // A compound is as everyday as its last noun, unless it is a listed name.
  bool looks_everyday(size_t i) const {
    constexpr size_t kShortestPart = 4;
    const std::string_view word = passage_.text_of(i);
    const Vocabulary& vocabulary = passage_.vocabulary();
    if (vocabulary.has_everyday_ending(word)) return true;
    if (!vocabulary.capitalises_nouns() || word.size() > 64) return false;
    for (size_t at = kShortestPart; at + kShortestPart <= word.size(); ++at) {
      if ((word[at] & 0xC0) == 0x80) continue;
      const WordRoles roles = vocabulary.roles_of(hash_of_word(word.substr(at)));
      if ((roles & kEveryday) != 0 && (roles & kListedName) == 0) return true;
    }
    return false;
  }

  // The word that could carry on a name after token `i`, past any particles; `i` itself if there is none.
  size_t next_word(size_t i) const {
    const Gap gap = passage_[i + 1].gap;
    const bool after_initial =
        passage_[i].shape == Shape::kInitial && (gap == Gap::kPoint || gap == Gap::kDot);
    if (gap > Gap::kApostrophe && !after_initial) return i;
    size_t next = i + 1;
    while (next < i + 3 && passage_[next].is(kParticle) && passage_[next].shape == Shape::kSmall &&
           !passage_[next].is_taken && passage_[next + 1].gap <= Gap::kApostrophe)
      ++next;
    return next > i + 1 && !passage_[next].has_capital() ? i : next;
  }

  Kind kind_of_lone_word(size_t i) const {
    const Token& token = passage_[i];
    if (const Seen* earlier = seen(token)) return earlier->kind;
    if (follows_title(i)) return Kind::kSurname;
    if (token.is(kGivenName) || token.shape == Shape::kInitial) return Kind::kGivenName;
    if (token.is(kTown) && !token.is(kSurname)) return Kind::kTown;
    return token.is(kForeignName) && !token.is(kSurname) ? Kind::kGivenName : Kind::kSurname;
  }

  void take(size_t first, size_t last) {
    const Token* cue = announcer(first);
    Kind kind = first == last ? kind_of_lone_word(first) : Kind::kFullName;
    if (cue != nullptr && cue->is(kBeforeSurname)) kind = Kind::kSurname;
    if (first == last && passage_[first].shape == Shape::kInitial) kind = Kind::kFullName;
    for (size_t i = first; i <= last; ++i) {
      const Token& token = passage_[i];
      if (token.size() < 3 || token.is(kNeverName | kInstitution) ||
          (token.is(kCommon) && !token.is(kListedName)))
        continue;
      const Kind of_word = kind != Kind::kFullName ? kind : i == last ? Kind::kSurname : Kind::kGivenName;
      seen_[token.hash % seen_.size()] = {token.hash, of_word};
    }
    passage_.take(first, last, kind);
    if (!with_numbers_) return;
    if (passage_[first].gap == Gap::kSpace) take_house_number(first - 1);
    if (passage_[last + 1].gap == Gap::kSpace || passage_[last + 1].gap == Gap::kComma)
      take_house_number(last + 1);
  }

  void take_house_number(size_t i) {
    if (passage_[i].is_taken || !passage_[i].is_number() || is_quantity(passage_, i)) return;
    const NumberGroups number(passage_.text_of(i));
    if (number.count == 1 || number.marks[0] == '-' || number.marks[0] == '/')
      passage_.take(i, i, Kind::kNumber);
  }

  Passage& passage_;
  bool with_numbers_;
  std::array<Seen, 64> seen_;  // the latest words of names, by their hashes
};

}  // namespace

void take_names(Passage& passage, bool with_numbers) {
  NameFinder(passage, with_numbers).run();
}

}  // namespace maskfile::prose
