#include "prose/name_words.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace maskfile::prose {
namespace {

Verdict sure_if(bool is_sure, Verdict otherwise) {
  return is_sure ? Verdict::kSure : otherwise;
}

// As `Long` does in `Long wait today`.
bool starts_clause(const Passage& passage, size_t i) {
  return passage[i].opens_sentence && passage[i + 1].shape == Shape::kSmall &&
         passage[i + 1].gap == Gap::kSpace;
}

// By its ending or, in German, by the last noun of a compound.
bool looks_everyday(const Passage& passage, size_t i) {
  constexpr size_t kShortestPart = 4;
  constexpr size_t kLongestCompound = 64;
  const std::string_view word = passage.text_of(i);
  const Vocabulary& vocabulary = passage.vocabulary();
  if (vocabulary.has_everyday_ending(word)) return true;
  if (!vocabulary.capitalises_nouns() || word.size() > kLongestCompound) return false;
  for (size_t at = kShortestPart; at + kShortestPart <= word.size(); ++at) {
    if (utf8::is_continuation(word[at])) continue;
    const WordRoles roles = vocabulary.roles_of(hash_of_word(word.substr(at)));
    if ((roles & kEveryday) != 0 && (roles & (kListedName | kListedTown)) == 0) return true;
  }
  return false;
}

// `j.smith` and `mark_hill`, but not `street_name`.
bool is_in_login(const Passage& passage, size_t i) {
  const auto may_be_name = [](const Token& token) {
    return token.size() == 1 || !token.is(kEveryday) || token.is(kListedName);
  };
  return ((passage[i].gap == Gap::kDot || passage.before(i).ends_with('_')) && may_be_name(passage[i - 1])) ||
         ((passage[i + 1].gap == Gap::kDot || passage.after(i).starts_with('_')) &&
          may_be_name(passage[i + 1]));
}

Verdict judge_small_letters(const Passage& passage, size_t i, bool was_seen) {
  const Token& token = passage[i];
  if (token.is(kNeverName | kTitle | kMeasure) || token.size() < 3) return Verdict::kNo;
  const bool after_short_title =
      follows_title(passage, i) && passage[i - 1].size() <= 3;  // `mr`, not `doctor`
  if (token.is(kEveryday))
    return sure_if(token.is(kListedName) && (after_short_title || is_in_login(passage, i)), Verdict::kNo);
  if (token.is(kListedName) || was_seen) return Verdict::kSure;
  const bool is_announced = announcer_of(passage, i) != nullptr &&
                            (token.gap == Gap::kColon || token.is(kForeignName | kListedTown));
  return sure_if((after_short_title || is_announced) && !looks_everyday(passage, i), Verdict::kNo);
}

// Like `rebooting`: an everyday word and up to three more letters.
bool has_everyday_stem(const Passage& passage, size_t i) {
  constexpr size_t kShortestStem = 5;
  const std::string_view word = passage.text_of(i);
  for (size_t cut = 1; cut <= 3 && word.size() >= kShortestStem + cut; ++cut) {
    const size_t size = word.size() - cut;
    if (utf8::is_continuation(word[size])) continue;
    if ((passage.vocabulary().roles_of(hash_of_word(word.substr(0, size))) & kEveryday) != 0) return true;
  }
  return false;
}

Verdict judge_initial(const Passage& passage, size_t i) {
  if (follows_title(passage, i)) return Verdict::kSure;
  const std::string_view after = passage.after(i);
  const bool is_word = (passage[i].is(kNeverName) && !after.starts_with('.')) || after.starts_with("º");
  return is_word ? Verdict::kNo : Verdict::kPerhaps;
}

// A title, the label of a form, `Didn` of `Didn't`, or a word such as `The`.
bool has_other_use(const Passage& passage, size_t i) {
  const Token& token = passage[i];
  const Token& next = passage[i + 1];
  if (next.gap == Gap::kApostrophe && passage.text_of(i + 1) == "t") return true;
  if (token.is(kNeverName) && !token.is(kListedName | kParticle)) return true;
  if (follows_title(passage, i)) return token.is(kTitle) && !token.is(kListedName);
  if (token.is(kTitle)) return !token.is(kListedName) || next.has_capital();
  return next.gap == Gap::kColon && token.is(kEveryday | kBeforeNumber | kBeforeName) &&
         !token.is(kListedGivenName);
}

bool is_announced(const Passage& passage, size_t i) {
  const Token& token = passage[i];
  if (announcer_of(passage, i) == nullptr) return false;
  if (token.gap != Gap::kColon)
    return has_telling_capital(passage, i) || (token.is(kListedGivenName) && !token.is(kNeverName));
  return token.is(kListedName | kListedTown) || !token.is(kCommon) || !starts_clause(passage, i);
}

// Most are acronyms, but not `born in LUND`.
Verdict judge_short_capitals(const Passage& passage, size_t i) {
  const Token& token = passage[i];
  if (token.is(kInstitution | kParticle)) return Verdict::kPerhaps;
  if (token.is(kEveryday)) return Verdict::kNo;
  const Token& previous = passage[i - 1];
  const bool is_line_of_address = previous.is_taken && token.gap == Gap::kLine && token.begin != 0 &&
                                  (passage[i + 1].gap == Gap::kLine || passage[i + 1].gap == Gap::kComma);
  if (token.size() > 2 && (is_line_of_address || (token.gap == Gap::kSpace && previous.is(kBeforePlace))))
    return Verdict::kSure;
  return previous.shape == Shape::kCapitals || passage[i + 1].shape == Shape::kCapitals ? Verdict::kPerhaps
                                                                                        : Verdict::kNo;
}

// Of an everyday word with a capital in mid-sentence. `the Court` and `see Guilty Pleasures` are no names,
// where `ask Sparrow`, `works for Credit Karma` and `Okafor, Sparrow` are.
bool may_be_heading(const Passage& passage, size_t i) {
  if (!passage.vocabulary().capitalises_headings()) return false;
  const Token& previous = passage[i - 1];
  const Token& next = passage[i + 1];
  if (passage[i].gap == Gap::kComma) return !previous.is_taken && previous.has_capital();
  if (previous.is_taken) return false;
  if (previous.is(kArticle) || (previous.has_capital() && !previous.opens_sentence)) return true;
  return !previous.is(kBeforePlace) && next.gap == Gap::kSpace && next.shape == Shape::kCapitalised;
}

// With nothing around it that tells.
Verdict judge_alone(const Passage& passage, size_t i) {
  constexpr size_t kLongestAcronym = 4;
  const Token& token = passage[i];
  const bool is_listed = token.is(kListedName | kListedTown);
  if (token.shape == Shape::kCapitals && token.size() <= kLongestAcronym && (!is_listed || token.size() <= 2))
    return judge_short_capitals(passage, i);
  const bool is_telling = has_telling_capital(passage, i);
  if (!token.is(kEveryday)) {
    if (is_listed || is_telling) return Verdict::kSure;
    if (!token.is(kForeignName) && looks_everyday(passage, i)) return Verdict::kNo;
    return sure_if(token.size() > 2, Verdict::kPerhaps);
  }
  if (is_listed) {
    const bool is_capitalised = token.shape == Shape::kCapitalised;
    const bool stands_apart = is_capitalised && token.opens_sentence && !starts_clause(passage, i) &&
                              !passage.vocabulary().capitalises_nouns();
    return sure_if(
        is_telling || stands_apart || !token.is(kCommon) || (is_capitalised && token.is(kListedGivenName)),
        Verdict::kPerhaps);
  }
  if (is_telling)
    return sure_if(!token.is(kMonth | kWeekday | kInstitution | kBeforeNumber | kAfterStreet) &&
                       !may_be_heading(passage, i),
                   Verdict::kPerhaps);
  return token.is(kInstitution) || (token.is(kForeignName) && !token.is(kCommon)) ? Verdict::kPerhaps
                                                                                  : Verdict::kNo;
}

}  // namespace

bool has_telling_capital(const Passage& passage, size_t i) {
  return passage[i].shape == Shape::kCapitalised && !passage[i].opens_sentence &&
         !passage.vocabulary().capitalises_nouns();
}

bool is_strange_word(const Passage& passage, size_t i) {
  constexpr size_t kLongestShorthand = 3;
  const Token& token = passage[i];
  if (token.is_taken || token.shape != Shape::kSmall || token.size() <= kLongestShorthand) return false;
  if (token.is(kListedGivenName) && !token.is(kCommon)) return true;
  if (token.is(kEveryday | kTitle | kMeasure | kParticle | kBeforeName | kBeforeNumber)) return false;
  if (token.is(kListedTown | kForeignName)) return true;
  const bool is_shorthand = std::ranges::all_of(passage.text_of(i), [](char c) {  // `tmrw`
    return is_lower(c) && std::string_view("aeiouy").find(c) == std::string_view::npos;
  });
  const bool is_contraction = passage[i + 1].gap == Gap::kApostrophe && passage.text_of(i + 1) == "t";
  return !is_shorthand && !is_contraction && !looks_everyday(passage, i) && !has_everyday_stem(passage, i);
}

bool may_join_strange_word(const Token& token) {
  if (token.is_taken || token.shape != Shape::kSmall || token.size() < 3) return false;
  if (token.is(kNeverName | kTitle | kMeasure)) return false;
  return token.is(kListedGivenName) || !token.is(kEveryday) ||
         (token.is(kListedSurname | kForeignName) && !token.is(kCommon));
}

bool follows_title(const Passage& passage, size_t i) {
  const Token& title = passage[i - 1];
  if (!title.is(kTitle) || title.size() == 1) return false;
  const Gap gap = passage[i].gap;
  const bool is_abbreviation = title.size() <= 4 && (title.has_capital() || !title.is(kCommon));
  return gap == Gap::kSpace || (is_abbreviation && (gap == Gap::kPoint || gap == Gap::kDot));
}

const Token* announcer_of(const Passage& passage, size_t i) {
  if (passage[i].gap != Gap::kSpace && passage[i].gap != Gap::kColon) return nullptr;
  const Token& previous = passage[i - 1];
  if (previous.is(kBeforeName)) return &previous;
  const bool is_link = previous.is(kNeverName) && previous.size() <= 3 && previous.gap <= Gap::kApostrophe;
  return is_link && passage[i - 2].is(kBeforeName) ? &passage[i - 2] : nullptr;
}

Verdict judge_word(const Passage& passage, size_t i, bool was_seen) {
  const Token& token = passage[i];
  if (token.is_taken || token.is_number()) return Verdict::kNo;
  if (token.shape == Shape::kSmall) return judge_small_letters(passage, i, was_seen);
  if (token.shape == Shape::kInitial) return judge_initial(passage, i);
  if (has_other_use(passage, i)) return Verdict::kNo;
  if (follows_title(passage, i)) return Verdict::kSure;
  if (token.is(kNeverName)) {  // `Will`, `De`
    return sure_if(token.is(kListedName) && (has_telling_capital(passage, i) || is_announced(passage, i)),
                   Verdict::kPerhaps);
  }
  return was_seen || is_announced(passage, i) ? Verdict::kSure : judge_alone(passage, i);
}

}  // namespace maskfile::prose
