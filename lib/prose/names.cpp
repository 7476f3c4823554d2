// Names of people, places and institutions: runs of words that may be names, of which one surely is.
#include <array>

#include "prose/name_words.h"
#include "prose/number_groups.h"
#include "prose/passage.h"

namespace maskfile::prose {
namespace {

// As in much chat, where small letters are no sign that a word is no name. `I` and `PIN` do not count.
bool lacks_capitals(const Passage& passage) {
  for (size_t i = 0; i < passage.size(); ++i) {
    if (passage[i].shape == Shape::kCapitalised) return false;
  }
  return true;
}

class NameFinder {
 public:
  NameFinder(Passage& passage, bool with_numbers)
      : passage_(passage),
        with_numbers_(with_numbers),
        takes_strange_words_(passage.vocabulary().has_few_word_forms() && lacks_capitals(passage)) {}

  void run() {
    for (size_t i = 0; i < passage_.size(); ++i) {
      const Token& token = passage_[i];
      if (token.shape == Shape::kSmall && (token.roles & (kEveryday | kListedName)) == kEveryday) continue;
      Verdict verdict = judge(i);
      if (verdict == Verdict::kNo) continue;
      const size_t first = i;
      for (size_t next = next_word(i); next != i; next = next_word(i)) {
        const Verdict of_next = judge_next(next, verdict);
        if (of_next == Verdict::kNo) break;
        verdict = std::max(verdict, of_next);
        i = next;
      }
      if (verdict == Verdict::kSure) take(first, i);
    }
  }

 private:
  struct Seen {
    uint64_t hash = 0;
    Kind kind = Kind::kFullName;
  };

  const Seen* seen(size_t i) const {
    const Seen& entry = seen_[passage_[i].hash >> 58];
    return entry.hash == passage_[i].hash ? &entry : nullptr;
  }
  Verdict judge(size_t i) const {
    const Verdict verdict = judge_word(passage_, i, seen(i) != nullptr);
    if (!takes_strange_words_ || verdict != Verdict::kNo) return verdict;
    if (is_strange_word(passage_, i)) return Verdict::kSure;
    return may_join_strange_word(passage_[i]) ? Verdict::kPerhaps : Verdict::kNo;
  }

  bool may_both_be_heading(const Token& first, const Token& second) const {
    return passage_.vocabulary().capitalises_headings() &&
           !first.is(kListedName | kForeignName | kInstitution) && !second.is(kInstitution);
  }

  // A surname is due after a given name or an initial, so a less likely word will do there.
  Verdict judge_next(size_t i, Verdict so_far) const {
    const Verdict alone = judge(i);
    const Token& token = passage_[i];
    const Token& previous = passage_[i - 1];
    if (alone == Verdict::kSure || token.is_taken || token.is_number() || token.is(kNeverName | kTitle))
      return alone;
    if (token.shape == Shape::kSmall) {
      const bool is_due = previous.shape == Shape::kSmall && previous.is(kListedGivenName | kForeignName) &&
                          token.size() >= 3;
      const bool fits = !token.is(kEveryday) || (token.is(kListedSurname) && so_far == Verdict::kSure);
      return is_due && fits ? Verdict::kSure : alone;
    }
    if (passage_[i + 1].gap == Gap::kColon || token.shape == Shape::kInitial) return alone;
    if (previous.shape == Shape::kInitial)
      return token.is(kListedSurname) ? Verdict::kSure : token.is(kCommon) ? alone : Verdict::kPerhaps;
    if (alone == Verdict::kPerhaps && has_telling_capital(passage_, i) &&
        previous.shape == Shape::kCapitalised && !may_both_be_heading(previous, token))
      return Verdict::kSure;
    if (token.shape == Shape::kCapitals && previous.shape == Shape::kCapitals && token.is(kListedSurname) &&
        previous.is(kListedName) && !previous.is(kNeverName))
      return Verdict::kSure;
    const bool is_due = previous.is(kListedGivenName) && previous.shape == token.shape && !token.is(kCommon);
    return is_due ? Verdict::kPerhaps : alone;
  }

  // The word that could carry on a name after token `i`, past any particles; `i` itself if there is none.
  size_t next_word(size_t i) const {
    const Gap gap = passage_[i + 1].gap;
    const bool after_initial =
        passage_[i].shape == Shape::kInitial && (gap == Gap::kPoint || gap == Gap::kDot);
    if (gap > Gap::kApostrophe && !after_initial) return i;
    const auto is_particle = [this](size_t at) {
      return passage_[at].is(kParticle) && passage_[at].shape == Shape::kSmall && !passage_[at].is_taken &&
             passage_[at + 1].gap <= Gap::kApostrophe;
    };
    size_t next = i + 1;
    while (next < i + 3 && is_particle(next)) ++next;
    return next > i + 1 && !passage_[next].has_capital() ? i : next;
  }

  Kind kind_of(size_t first, size_t last) const {
    const Token& token = passage_[first];
    if (const Token* cue = announcer_of(passage_, first); cue != nullptr && cue->is(kBeforeSurname))
      return Kind::kSurname;
    if (token.shape == Shape::kInitial && passage_[first + 1].gap != Gap::kApostrophe) return Kind::kFullName;
    // `O'Neil` and `Vale-Fenn` are one word.
    for (size_t i = first + 1; i <= last; ++i) {
      if (passage_[i].gap != Gap::kHyphen && passage_[i].gap != Gap::kApostrophe) return Kind::kFullName;
    }
    if (follows_title(passage_, first)) return Kind::kSurname;
    if (const Seen* earlier = seen(first)) return earlier->kind;
    if (token.is(kListedGivenName)) return Kind::kGivenName;
    if (token.is(kListedSurname)) return Kind::kSurname;
    if (token.is(kListedTown)) return Kind::kTown;
    return token.is(kForeignName) ? Kind::kGivenName : Kind::kSurname;
  }

  void take(size_t first, size_t last) {
    // The particles of `Mr van der Berg`, which his column has too.
    for (size_t particles = 1; particles <= 2; ++particles) {
      const Token& token = passage_[first - particles];
      if (token.is_taken || !token.is(kParticle) || passage_[first - particles + 1].gap != Gap::kSpace) break;
      if (!follows_title(passage_, first - particles)) continue;
      passage_.take(first - particles, last, Kind::kSurname);
      return;
    }
    const Kind kind = kind_of(first, last);
    for (size_t i = first; i <= last; ++i) {
      const Token& token = passage_[i];
      if (token.size() < 3 || token.is(kNeverName | kInstitution) ||
          (token.is(kCommon) && !token.is(kListedName)))
        continue;
      const Kind in_full_name = i == last ? Kind::kSurname : Kind::kGivenName;
      seen_[token.hash >> 58] = {token.hash, kind == Kind::kFullName ? in_full_name : kind};
    }
    passage_.take(first, last, kind);
    if (with_numbers_) take_rest_of_address(first, last);
  }

  void take_rest_of_address(size_t first, size_t last) {
    if (passage_[first].gap == Gap::kSpace) take_house_number(first - 1);
    const Token& next = passage_[last + 1];
    const Gap after_next = passage_[last + 2].gap;
    const bool is_shortened = next.gap == Gap::kPoint && passage_[last].size() <= 3;  // `Berliner Str. 74`
    if (next.gap == Gap::kSpace || next.gap == Gap::kComma || is_shortened) take_house_number(last + 1);
    // Past another language's word for a street, as in `Erzsébet tér 19` and `Király u. 15`.
    const bool is_foreign =
        after_next == Gap::kPoint ? next.size() == 1 : after_next == Gap::kSpace && !next.is(kEveryday);
    if (next.gap == Gap::kSpace && next.shape == Shape::kSmall && is_foreign) take_house_number(last + 2);
    // The region of `Boulder, CO`.
    const bool stands_apart = (next.gap == Gap::kComma || next.gap == Gap::kLine) &&
                              after_next != Gap::kColon &&
                              (after_next != Gap::kSpace || passage_[last + 2].is_number());
    if (stands_apart && !next.is_taken && next.shape == Shape::kCapitals && next.size() == 2)
      passage_.take(last + 1, last + 1, Kind::kNumber);
  }

  void take_house_number(size_t i) {
    if (passage_[i].is_taken || !passage_[i].is_number() || is_quantity(passage_, i)) return;
    const NumberGroups number(passage_.text_of(i));
    if (number.count == 1 || number.marks[0] == '-' || number.marks[0] == '/')
      passage_.take(i, i, Kind::kNumber);
  }

  Passage& passage_;
  bool with_numbers_;
  bool takes_strange_words_;
  std::array<Seen, 64> seen_;  // the latest words of names, by the top six bits of their hashes
};

}  // namespace

void take_names(Passage& passage, bool with_numbers) {
  NameFinder(passage, with_numbers).run();
}

}  // namespace maskfile::prose
