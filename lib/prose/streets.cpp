// Streets, with their house and flat numbers: `14 Larkspur Road, Apt 2`, `Calle Mayor, 23, 1D`, `Lindenweg
// 5`. One of another form is still caught as a name with a number beside it.
#include "prose/number_groups.h"
#include "prose/passage.h"

namespace maskfile::prose {
namespace {

constexpr size_t kMostStreetWords = 6;

bool continues_name(const Token& token) {
  return !token.is_taken && token.gap <= Gap::kApostrophe;
}

// `Dr`, `J`, `Gral`: the point after it ends no sentence.
bool is_abbreviation(const Token& token) {
  return token.is(kTitle) ||
         (token.has_capital() && token.size() <= 4 &&
          !token.is(kEveryday | kListedGivenName | kListedSurname)) ||
         token.shape == Shape::kInitial;
}

// Not a postcode after the street, which has more digits or starts a town.
bool is_house_number(const Passage& passage, size_t i, size_t most_digits) {
  if (passage[i].is_taken || !passage[i].is_number()) return false;
  const NumberGroups number(passage.text_of(i));
  return is_digit(passage.text_of(i)[0]) && number.sizes[0] <= most_digits && number.sizes[1] <= 4 &&
         number.count <= 3 && number.letters <= 3 && !is_quantity(passage, i);
}

// The last of the numbers, letters and words such as `Apt` that follow a street's name.
size_t end_of_house(const Passage& passage, size_t last) {
  constexpr size_t kMostParts = 10;
  const size_t limit = last + kMostParts;
  for (size_t at = last + 1; at <= limit && !passage[at].is_taken; ++at) {
    const Token& token = passage[at];
    const Token& previous = passage[at - 1];
    const bool after_word = previous.is(kAfterStreet);
    const bool after_abbreviation =
        token.gap == Gap::kPoint && (token.is(kAfterStreet) || after_word || previous.size() <= 4);
    if (token.gap == Gap::kLine || (token.gap == Gap::kPoint && !after_abbreviation && !token.is_number()))
      break;
    if (token.gap == Gap::kOther && token.begin - previous.end > 3) break;
    const bool is_door = token.shape == Shape::kInitial && (previous.is_number() || after_word);
    const bool is_part =
        is_house_number(passage, at, after_word ? 4 : 3) ||
        (is_door && passage[at + 1].gap != Gap::kHyphen && passage[at + 1].gap != Gap::kApostrophe);
    if (!is_part && !token.is(kAfterStreet)) break;
    if (is_part || previous.is_number() || token.gap == Gap::kSlash || token.shape == Shape::kCapitals)
      last = at;
  }
  return last;
}

size_t start_of_house(const Passage& passage, size_t first) {
  const bool is_beside = passage[first].gap == Gap::kSpace || passage[first].gap == Gap::kComma;
  return is_beside && is_house_number(passage, first - 1, 5) ? first - 1 : first;
}

// `Avenida de la Paz 3`. Words in small letters count only if a house number comes with them.
bool take_after_street_word(Passage& passage, size_t i) {
  const Token& word = passage[i];
  const Gap gap = passage[i + 1].gap;
  const bool is_abbreviated =
      gap == Gap::kSlash || gap == Gap::kDot ||
      (gap == Gap::kPoint && word.size() <= 5 && (word.has_capital() || !word.is(kEveryday)));
  if (passage[i + 1].is_taken ||
      (word.size() == 1 ? gap != Gap::kSlash : gap != Gap::kSpace && !is_abbreviated))
    return false;

  size_t last_capital = i;
  size_t last_word = i;
  bool is_all_names = true;
  for (size_t at = i + 1; at <= i + kMostStreetWords && !passage[at].is_number(); ++at) {
    const Token& token = passage[at];
    const bool after_abbreviation =
        !token.is_taken && token.gap == Gap::kPoint && is_abbreviation(passage[at - 1]);
    if (at > i + 1 &&
        ((!continues_name(token) && !after_abbreviation) || (token.is(kAfterStreet) && !token.is(kTitle))))
      break;
    const bool is_link = token.is(kParticle);
    if (!token.has_capital() && !is_link && token.is(kNeverName)) break;
    is_all_names = is_all_names && (token.has_capital() || is_link);
    if (is_all_names && token.has_capital()) last_capital = at;
    if (!is_link) last_word = at;
  }
  const size_t first = start_of_house(passage, i);
  const bool is_marked =
      word.has_capital() || is_abbreviated || !word.is(kCommon) || first != i || last_word <= i + 3;
  const bool has_number_after = end_of_house(passage, last_word) != last_word;
  const bool ends_in_small_letters = has_number_after ? is_marked : first != i && last_capital == i;
  const size_t last = ends_in_small_letters ? last_word : last_capital;
  if (last == i) return false;
  passage.take(first, end_of_house(passage, last), Kind::kStreet);
  return true;
}

// `14 Larkspur Road`. Without a number, all its words need capitals.
bool take_before_street_word(Passage& passage, size_t i) {
  size_t first = i;
  const bool has_capitals = passage[i].has_capital();
  for (; i - first < 4 && !passage[first - 1].is_taken; --first) {
    const Token& token = passage[first - 1];
    const bool is_shortened = passage[first].gap == Gap::kPoint && token.size() <= 2 && token.has_capital();
    const bool is_ordinal = first == i && token.is_number() && is_lower(passage.text_of(first - 1).back());
    if (passage[first].gap > Gap::kApostrophe && !is_shortened) break;
    if (!is_ordinal && (token.is_number() || (token.is(kNeverName) && token.size() > 1))) break;
    if (has_capitals && token.shape == Shape::kSmall) break;
    if (token.is(kMeasure) && !token.has_capital()) return false;  // `a 3 hour drive`
  }
  if (first == i) return false;
  const size_t house = start_of_house(passage, first);
  if (house != first) {
    first = house;
  } else {
    if (passage[first].opens_sentence && passage[first].is(kCommon)) ++first;
    if (first == i || !has_capitals || passage[i].is(kTitle) || passage[i - 1].is(kTitle)) return false;
  }
  passage.take(first, end_of_house(passage, i), Kind::kStreet);
  return true;
}

}  // namespace

void take_street(Passage& passage, size_t i) {
  const Token& token = passage[i];
  if (token.is(kStartsStreet) && take_after_street_word(passage, i)) return;
  if (token.is(kEndsStreet) && take_before_street_word(passage, i)) return;
  if (token.has_capital() && passage.vocabulary().has_street_ending(passage.text_of(i))) {
    const size_t last = end_of_house(passage, i);
    if (last != i || !token.is(kEveryday | kListedSurname)) passage.take(i, last, Kind::kStreet);
  }
}

}  // namespace maskfile::prose
